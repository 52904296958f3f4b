format: 1
description: Write a text into a new word-processor document.
app: libreoffice
goals:
  - write a document ${file} that says ${text}
inputs:
  text:
    description: What to write
  file:
    description: The .odt file to write
    type: path
steps: |
  launch "libreoffice-writer" within 2m
  if dialog "Tip of the Day*" within 3s: click button "OK"
  fill textbox "*LibreOffice Document" with "${text}"
  menu "File > Save As"
  choose file "${file}"
  expect file "${file}" within 30s
