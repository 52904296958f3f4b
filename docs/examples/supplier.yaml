description: Add a supplier to a Django admin, or update the one that has this code.
app: chromium
inputs:
  site:
  code:
  name:
  email:
  contract:
    type: path
setup: |
  launch "chromium" with "${site}/admin/"
  fill textbox "Username" with "clerk"
  fill textbox "Password" with "${secret:admin}"
  click button "Log in"
  expect text "Site administration" within 30s
  if button "No thanks" within 3s: click button "No thanks"  # to saving the password
steps: |
  go to "${site}/admin/address_book/supplier/?code=${code}"
  if link "${code}": click link "${code}"
  else: go to "${site}/admin/address_book/supplier/add/"
  fill textbox "Code" with "${code}"
  fill textbox "Name" with "${name}"
  fill textbox "Email" with "${email}"
  click button "Contract*"
  choose file "${contract}"
  click button "Save"
  expect text "*was added successfully*"|"*was changed successfully*" within 30s
