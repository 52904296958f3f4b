format: 1
description: Show a folder in the file manager, as a list.
app: thunar
goals:
  - open the folder ${folder}
  - show the folder ${folder}
inputs:
  folder:
    description: The folder to show
    type: path
    default: "~"
steps: |
  expect file "${folder}" exists within 0s
  launch "thunar" with "${folder}"
  menu "View > List View"
