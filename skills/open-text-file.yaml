format: 1
description: Open a text file in the editor.
app: mousepad
goals:
  - open ${file} in the editor
inputs:
  file:
    description: The file to open
    type: path
steps: |
  expect file "${file}" exists within 0s
  launch "mousepad" with "${file}"
  expect window "*${file.name} - Mousepad"
