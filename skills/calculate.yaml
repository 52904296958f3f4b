format: 1
description: Work out an arithmetic expression.
app: gnome-calculator
goals:
  - calculate ${expression}
  - how much is ${expression}
inputs:
  expression:
    description: Such as 12*(3+4)
steps: |
  launch "gnome-calculator"
  click textbox 1
  press "escape"
  type "${expression}"
  click button "="
  read textbox 1 as result
  done "${result}"
