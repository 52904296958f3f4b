format: 1
inputs:
  file:
    type: path
  limit:
    type: number
    default: 5
steps: |
  read file "${file}" as words
  find "No. {n:number}" in "${words}"
  expect "${n}" < "${limit}"
