format: 1
description: Add a line to the end of a text file.
app: mousepad
goals:
  - add ${line} to ${file}
  - append ${line} to ${file}
inputs:
  line:
    description: The line to add
  file:
    description: The text file
    type: path
steps: |
  use open-text-file with file="${file}"
  click textbox
  press "mod+end"
  if not textbox is "*\n"|"": type "\n"
  type "${line}\n"
  menu "File > Save"
  expect file "${file}" contains "${line}"
