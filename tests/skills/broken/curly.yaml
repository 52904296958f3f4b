steps: |
  click button “Save”
# says: curly.yaml:2:16: curly quote
