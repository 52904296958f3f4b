description: Flip the offline switch among the options for presenting.
steps: |
  click button "*Present"
  check checkbox "Available offline"
