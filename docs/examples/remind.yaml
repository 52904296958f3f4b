description: Remind the customers whose orders are overdue and over an amount.
app: chromium
inputs:
  site:
    description: The first page of the orders
  over:
    type: number
    default: 100
steps: |
  launch "chromium" with "${site}"
  set more to "yes"
  while "${more}" is "yes" max 50:
    for order in table "Orders":
      if "${order.due_date}" < "${date:today}" and "${order.amount}" > "${over}" and "${order.state}" is "open":
        click button "Remind" in this row
        expect text "reminded" in this row
    if link "Next":
      read text "Page * of *" as page
      click link "Next"
      expect text "${page}" gone
    else:
      set more to "no"
