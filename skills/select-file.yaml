format: 1
description: Show a file in its folder, selected.
app: thunar
goals:
  - show ${file} in the file manager
inputs:
  file:
    description: The file or folder
    type: path
steps: |
  use open-folder with folder="${file.parent}"
  click row "${file.name}" in table containing cell "Name"
