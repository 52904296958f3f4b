format: 1
description: Open a web page and follow one of its links.
app: chromium
goals:
  - follow the link ${link} on ${url}
inputs:
  url:
    description: The address, with its https://
  link:
    description: The words of the link
steps: |
  use open-page with url="${url}"
  click link "${link}"
