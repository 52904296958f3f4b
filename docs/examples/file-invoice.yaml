description: Enter an invoice into the ledger, and file it under its month.
inputs:
  invoice:
    type: path
setup: |
  make folder "~/Books"
  if not file "~/Books/ledger.xlsx" exists:
    write row "Invoice", "Date", "Total", "Scan" to file "~/Books/ledger.xlsx"
steps: |
  read file "${invoice}" as words
  if find "Rechnung Nr. {number:word}" in "${words}":
    find "Datum: {day:date}" in "${words}"
    find "Gesamtbetrag {total:number}" in "${words}"
    set day to "${day}" written "%d.%m.%Y"
    set total to "${total}" written "1.234,56"
  else:
    find "Invoice no. {number:word}"|"Our reference: {number:word}" in "${words}"
    find "Date: {day:date}"|"Issued {day:date}" in "${words}"
    find "Total: {total:number}"|"Amount due {total:number}" in "${words}"
  write row "${number}", "${day}", "${total}", "${words.ocr}" to file "~/Books/ledger.xlsx"
  move file "${invoice}" to "~/Books/${day:%Y-%m}/"
