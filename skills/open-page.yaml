format: 1
description: Open a web page.
app: chromium
goals:
  - open the page ${url}
  - go to ${url}
inputs:
  url:
    description: The address, with its https://
steps: |
  launch "chromium" with "${url}"
  read window as title matching "* - Chromium"
