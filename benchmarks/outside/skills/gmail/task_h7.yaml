description: Make a label inside another, and put it on two messages.
steps: |
  click text "Create new label"
  fill textbox "Label name" with "Taxes"
  select "Finance" in combobox "Nest under"
  click button "Create"
  check checkbox in group containing text "Tax Season Reminder*"
  check checkbox in group containing text "Year-End Financial Summary 2025"
  click button "Labels"
  check checkbox "Taxes"
  click button "Apply"
