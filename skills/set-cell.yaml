format: 1
description: Put a value into one cell of a spreadsheet, and save it in its format.
app: libreoffice
goals:
  - set cell ${cell} of ${file} to ${value}
inputs:
  file:
    description: The spreadsheet
    type: path
  cell:
    description: Its address, such as B7
  value:
    description: The text or number
steps: |
  use open-spreadsheet with file="${file}"
  fill cell "${cell}" with "${value}"
  press "mod+s"
  # Asked only of other formats than its own; Enter keeps the format.
  if button "Use ODF Format*" within 1s: press "enter"
  expect file "${file}" within 30s
