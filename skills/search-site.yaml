format: 1
description: Enter words into a web page's search field.
app: chromium
goals:
  - search ${url} for ${words}
inputs:
  url:
    description: The address, with its https://
  words:
    description: What to search for
steps: |
  use open-page with url="${url}" as page
  fill textbox "*Search*" in group "${page.title}" with "${words}"
  press "enter"
