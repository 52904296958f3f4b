format: 1
description: A job.
app: notes
goals:
  - add ${who}
inputs:
  who:
    example: Ana
steps: |
  focus window "Guests"
  fill textbox "Name" with "${who}"
  click button "Add"
  expect text "Coming: ${who}"
