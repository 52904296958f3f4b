description: Fill in the reminder letter, and export it as a PDF.
app: libreoffice
inputs:
  name:
  due:
    type: date
  amount:
    type: number
steps: |
  launch "libreoffice-writer" with "~/reminder.odt" within 2m
  if dialog "Tip of the Day*": click button "OK"
  highlight "NAME"
  type "${name}"
  highlight "AMOUNT"
  type "€${amount:,.2f}"
  highlight "DUE"
  type "${due:%-d %B %Y}"
  make folder "~/Letters"
  use export-pdf with out="~/Letters/${name}.pdf"
  close window discarding
