format: 1
description: Make a PDF of a spreadsheet.
app: libreoffice
goals:
  - make a PDF of the spreadsheet ${file}
inputs:
  file:
    description: The spreadsheet
    type: path
  out:
    description: The .pdf file to write
    type: path
    default: ${file.parent}/${file.stem}.pdf
steps: |
  use open-spreadsheet with file="${file}"
  use export-pdf with out="${out}"
