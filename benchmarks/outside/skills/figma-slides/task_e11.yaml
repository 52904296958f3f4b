description: Lock a text on the slide that is open.
steps: |
  click text "Q4 2025 Product Strategy" after text "*New slide"
  click button "Lock"
