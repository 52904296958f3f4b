description: Give a layer another font and weight.
steps: |
  click text "Page Title"
  click text "Typography" after text "Layers"
  select "Montserrat" in combobox "Font"
  select "Bold" in combobox "Style"
