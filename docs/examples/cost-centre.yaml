description: Note which cost centre an invoice belongs to.
inputs:
  invoice:
    type: path
steps: |
  read file "${invoice}" as words
  infer "Which cost centre pays for this?" from "${words}" as centre one of "Travel"|"Office supplies"|"Software"|"Catering"
  write row "${invoice.name}", "${centre}" to file "~/centres.csv"
