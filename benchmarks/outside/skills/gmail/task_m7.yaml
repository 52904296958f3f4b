description: Block whoever sent a deleted message, from its context menu.
steps: |
  click text "Trash"
  right-click text "You have inherited*"
  menu "Block*"
