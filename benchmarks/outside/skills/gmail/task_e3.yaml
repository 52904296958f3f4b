description: Delete one message of the inbox.
steps: |
  click text "Property Listing: 45 Oak Avenue"
  click button "Delete"
