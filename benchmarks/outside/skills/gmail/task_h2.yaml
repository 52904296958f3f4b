description: Change two actions of a mail filter.
steps: |
  click button "Settings"
  click text "Filters and Blocked Addresses"
  click text "edit" after text "*alerts@datadog.com*"
  check checkbox "Skip the Inbox (Archive it)"
  fill textbox "Forward to" with "priya.sharma@cloudnine.dev"
  click button "Update Filter"
