description: Stop sharing the deck with three people.
steps: |
  click button "Share"
  click button "Remove" in group "James O'Brien"
  click button "Remove" in group "Priya Sharma"
  click button "Remove" in group "Elena Kowalski"
