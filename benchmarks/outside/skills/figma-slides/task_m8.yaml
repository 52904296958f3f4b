description: Stop sharing the deck with the two people who can only view it.
steps: |
  click button "Share"
  click button "Remove" in group "James O'Brien"
  click button "Remove" in group "Tom Nguyen"
