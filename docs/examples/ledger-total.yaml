description: Add up the ledger.
steps: |
  set sum to 0
  for entry in rows "~/Books/ledger.xlsx":
    set sum to "${sum}" + "${entry.total}"
  done "${sum:,.2f}"
