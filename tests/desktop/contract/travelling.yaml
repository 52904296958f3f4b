format: 1
description: Replace the text of a file, in whichever editor this desktop has.
inputs:
  editor:
    description: The editor's name
  path:
    type: path
  text:
    description: What to write
steps: |
  launch "${editor}" with "${path}"
  fill textbox with "${text}"
  menu "File > Save"
  expect file "${path}" contains "${text}"
