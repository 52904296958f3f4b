description: Make a label and give it a colour.
steps: |
  click text "Create new label"
  fill textbox "Label name" with "Urgent"
  click image "red"
  click button "Create"
