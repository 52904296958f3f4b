format: 1
description: Make a folder.
app: thunar
goals:
  - make a folder named ${name}
  - create a folder called ${name}
inputs:
  name:
    description: Name of the new folder
  folder:
    description: Where to make it
    type: path
    default: "~"
steps: |
  use open-folder with folder="${folder}"
  menu "File > Create Folder"
  fill textbox in dialog with "${name}"
  click button "Create"
  expect file "${folder}/${name}"
