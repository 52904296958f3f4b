description: Set the font and the size that new text starts with.
steps: |
  click text "Settings"
  select "Roboto" in combobox "Font family"
  select "14px" in combobox "Font size"
