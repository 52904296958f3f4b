description: Close three issues, one after another.
steps: |
  click text "Fix typo in 404 error page message"
  click button "Close issue"
  click text "Issues" after text "Plan"
  click text "Fix dropdown menu position clipping at viewport edges"
  click button "Close issue"
  click text "Issues" after text "Plan"
  fill textbox "Search issues" with "Markdown preview"
  click text "Markdown preview renders incorrectly*"
  click button "Close issue"
