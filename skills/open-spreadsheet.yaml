format: 1
description: Open a spreadsheet.
app: libreoffice
goals:
  - open the spreadsheet ${file}
inputs:
  file:
    description: The spreadsheet
    type: path
steps: |
  expect file "${file}" exists within 0s
  launch "libreoffice-calc" with "${file}" within 2m
  expect window "${file.name}*LibreOffice Calc" within 30s
  if dialog "Tip of the Day*": click button "OK"
