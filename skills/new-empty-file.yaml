format: 1
description: Make an empty file.
app: thunar
goals:
  - create an empty file named ${name}
inputs:
  name:
    description: Name of the new file
  folder:
    description: Where to make it
    type: path
    default: "~"
steps: |
  use open-folder with folder="${folder}"
  menu "File > Create Document > Empty File"
  fill textbox in dialog with "${name}"
  click button "Create"
  expect file "${folder}/${name}"
