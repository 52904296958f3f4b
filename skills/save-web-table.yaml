format: 1
description: Save a table on a web page to a file.
app: chromium
goals:
  - save the table on ${url} to ${out}
inputs:
  url:
    description: The address, with its https://
  out:
    description: The .csv or .xlsx file to write
    type: path
steps: |
  use open-page with url="${url}"
  read table 1 into file "${out}"
  expect file "${out}"
