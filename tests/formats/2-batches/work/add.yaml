inputs:
  name:
steps: |
  fill textbox "Name" with "${name}"
  click button "Add"
  if "${name}" is "Cy": expect text "never" within 1m
