format: 1
description: Write a text into a new file.
app: mousepad
goals:
  - write ${text} and save it as ${filename}
  - make a note ${filename} that says ${text}
inputs:
  text:
    description: What to write
  filename:
    description: Name of the new file
  folder:
    description: Folder to save it in
    type: path
    default: "~"
steps: |
  launch "mousepad"
  if not window "Untitled * - Mousepad" or not textbox is "": menu "File > New"
  fill textbox with "${text}"
  use save-as with filename="${filename}" folder="${folder}"
