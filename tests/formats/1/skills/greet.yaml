format: 1
description: Greet somebody in the editor.
app: mousepad
goals:
  - greet ${name}
inputs:
  name:
    description: Who to greet
steps: |
  launch "mousepad"
  if "${name}" is "nobody": fail "there is nobody to greet"
  fill textbox with "Grüß dich, ${name}"
  read textbox as greeting
