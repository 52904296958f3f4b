format: 1
description: Read a text file as the editor shows it.
app: mousepad
goals:
  - read the file ${file}
inputs:
  file:
    description: The text file
    type: path
steps: |
  use open-text-file with file="${file}"
  read textbox as text
