format: 1
description: Export the open LibreOffice document or spreadsheet as a PDF.
app: libreoffice
goals:
  - export it as the PDF ${out}
inputs:
  out:
    description: The .pdf file to write
    type: path
steps: |
  click button "Export Directly as PDF"
  choose file "${out}"
  expect file "${out}" within 1m
