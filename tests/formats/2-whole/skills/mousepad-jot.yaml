format: 1
description: In Mousepad, jot TEXT into FILENAME.
app: mousepad
goals:
  - In Mousepad, jot ${text} into ${filename}
inputs:
  text:
    example: Buy milk
  filename:
    example: list.txt
steps: |
  launch "mousepad"
  fill textbox with "${text}"
  menu "File > Save As"
  fill textbox "Name" with "${filename}"
  click button "Save"
  expect file "~/${filename}" contains "${text}"
