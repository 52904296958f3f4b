description: Choose which sent messages get a reminder.
steps: |
  click button "Settings"
  click button "Reminders"
  check radio "All external emails*"
