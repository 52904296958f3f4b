description: Take a label off a message.
steps: |
  click text "New Brand Assets - Review Needed"
  click button "Label*"
  uncheck checkbox "Marketing"
