description: Flip one switch in the settings.
steps: |
  click button "Settings"
  uncheck checkbox "Desktop notifications"
