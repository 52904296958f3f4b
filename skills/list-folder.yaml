format: 1
description: Write the names, sizes and dates of what is in a folder to a table file.
app: thunar
goals:
  - list the folder ${folder} into ${out}
inputs:
  folder:
    description: The folder to list
    type: path
  out:
    description: The .csv or .xlsx file to write
    type: path
steps: |
  use open-folder with folder="${folder}"
  read table containing cell "Name" into file "${out}"
  expect file "${out}"
