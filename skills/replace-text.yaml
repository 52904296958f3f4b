format: 1
description: Replace every occurrence of a text in a file, and save it.
app: mousepad
goals:
  - replace ${old} with ${new} in ${file}
inputs:
  old:
    description: The text to find
  new:
    description: The text to put in its place
  file:
    description: The text file
    type: path
steps: |
  use open-text-file with file="${file}"
  menu "Search > Find and Replace"
  fill combobox "Search for" with "${old}"
  fill combobox "Replace with" with "${new}"
  check checkbox "Replace all in"
  click button "Replace All"
  click button "Close"
  menu "File > Save"
  expect file "${file}" contains "${new}"
