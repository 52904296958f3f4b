format: 1
description: Save the open document under a new name.
app: mousepad
goals:
  - save the document as ${filename}
  - save it as ${filename}
inputs:
  filename:
    description: Name of the new file
  folder:
    description: Folder to save it in
    type: path
    default: "~"
steps: |
  menu "File > Save As"
  choose file "${folder}/${filename}"
  expect file "${folder}/${filename}"
