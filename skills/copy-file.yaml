format: 1
description: Copy a file into another folder, by way of the clipboard.
app: thunar
goals:
  - copy ${file} to ${folder}
inputs:
  file:
    description: The file to copy
    type: path
  folder:
    description: Where it goes
    type: path
steps: |
  use select-file with file="${file}"
  menu "Edit > Copy"
  use open-folder with folder="${folder}"
  menu "Edit > Paste"
  expect file "${folder}/${file.name}" within 1m
