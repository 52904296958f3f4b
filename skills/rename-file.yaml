format: 1
description: Give a file or folder another name.
app: thunar
goals:
  - rename ${file} to ${name}
inputs:
  file:
    description: The file or folder
    type: path
  name:
    description: Its new name
steps: |
  use select-file with file="${file}"
  menu "Edit > Rename"
  fill textbox in dialog with "${name}"
  click button "Rename"
  expect file "${file.parent}/${name}"
