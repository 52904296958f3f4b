description: Tick off one to-do.
steps: |
  click button "To-Do List"
  click button "Done" in group containing text "Upgrade vulnerable dependencies*"
