description: Take two rights away from those who have the link.
steps: |
  click button "Share"
  uncheck checkbox "Allow copy"
  uncheck checkbox "Allow download"
