description: Animate a text on a late slide, then lock it.
steps: |
  click text "Next Steps"
  click text "Ongoing:"
  click button "Lock"
  click button "Animate"
  click button "Add animation"
  expect text "Fade" after text "Object animation"
