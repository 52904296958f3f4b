description: Find an issue, and give it an epic and an iteration.
steps: |
  fill textbox "Search issues" with "keyboard shortcuts"
  click text "Implement keyboard shortcuts for common actions"
  click button "Edit" in group "Epic"
  check radio "Platform Redesign"
  click button "Save"
  click button "Edit" in group "Iteration"
  check radio "Sprint 27*"
  click button "Save"
