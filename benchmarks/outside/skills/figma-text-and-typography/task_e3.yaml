description: Change one layer's alignment.
steps: |
  click text "Section Header"
  click text "Typography" after text "Layers"
  click button "Center"
