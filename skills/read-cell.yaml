format: 1
description: Read one cell of a spreadsheet.
app: libreoffice
goals:
  - read cell ${cell} of ${file}
  - what is in cell ${cell} of ${file}
inputs:
  file:
    description: The spreadsheet
    type: path
  cell:
    description: Its address, such as B7
steps: |
  use open-spreadsheet with file="${file}"
  read cell "${cell}" as value
