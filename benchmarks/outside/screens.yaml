# The screens that controls.py measures. The steps start on the application's first page.

django-index:
  app: django-admin
  steps: |-
    click textbox "Username"
    fill textbox "Username" with "clerk"
    fill textbox "Password" with "${secret:CLERK}"
    click button "Log in"
    expect text "Site administration"
django-users:
  app: django-admin
  steps: |-
    click textbox "Username"
    fill textbox "Username" with "clerk"
    fill textbox "Password" with "${secret:CLERK}"
    click button "Log in"
    click link "Users"
    expect text "Select user to change"
django-user:
  app: django-admin
  steps: |-
    click textbox "Username"
    fill textbox "Username" with "clerk"
    fill textbox "Password" with "${secret:CLERK}"
    click button "Log in"
    click link "Users"
    click link "clerk" in table containing text "Staff status"
    expect text "Change user"
django-new-group:
  app: django-admin
  steps: |-
    click textbox "Username"
    fill textbox "Username" with "clerk"
    fill textbox "Password" with "${secret:CLERK}"
    click button "Log in"
    click link "Add" in row "Groups"
    expect text "Available permissions*"
django-calendar:
  app: django-admin
  steps: |-
    click textbox "Username"
    fill textbox "Username" with "clerk"
    fill textbox "Password" with "${secret:CLERK}"
    click button "Log in"
    click link "Add" in row "Contacts"
    click image "Choose a Date"
    expect link "Tomorrow"

gmail-message:
  app: gmail
  steps: |-
    click text "Re: API Integration Issue"
    expect button "Back to list"
gmail-compose:
  app: gmail
  steps: |-
    click button "Compose"
    expect text "New Message"
gmail-search-options:
  app: gmail
  steps: |-
    click button "Show search options"
    expect text "Has words"
gmail-label-settings:
  app: gmail
  steps: |-
    click button "Settings"
    click text "Labels" after text "General"
    expect text "System labels"
gmail-snooze:
  app: gmail
  steps: |-
    click text "Design System Update v4.2"
    click button "Snooze"
    expect text "Tomorrow*"

superhuman-message:
  app: superhuman-general
  steps: |-
    click text "Q2 Product Roadmap - Final Review"
    expect button "*Reply All"
superhuman-snippets:
  app: superhuman-general
  steps: |-
    click text "Snippets"
    expect button "*New Snippet"
superhuman-week:
  app: superhuman-general
  steps: |-
    click button "Week View*"
    expect text "Wed"
superhuman-commands:
  app: superhuman-general
  steps: |-
    click button "Command Palette*"
    expect textbox "Type a command*"
superhuman-calendar-settings:
  app: superhuman-general
  steps: |-
    click button "Settings"
    click button "Calendar" after button "Splits"
    expect text "Meeting Links"

typography-styles:
  app: figma-text-and-typography
  steps: |-
    click text "Text Styles"
    expect text "Heading/H3"
typography-fonts:
  app: figma-text-and-typography
  steps: |-
    click text "Fonts"
    expect textbox "Search fonts*"
typography-new-layer:
  app: figma-text-and-typography
  steps: |-
    click button "New Text"
    expect text "New Text Layer"
typography-axes:
  app: figma-text-and-typography
  steps: |-
    click text "Variable Font Demo"
    click text "Typography" after text "Layers"
    click button "Variable"
    expect text "Variable Font Axes"
typography-settings:
  app: figma-text-and-typography
  steps: |-
    click text "Settings"
    expect text "Smart quotes"

slides-text-properties:
  app: figma-slides
  steps: |-
    click text "October 15, 2025"
    expect text "Position & Size"
slides-curve-list:
  app: figma-slides
  steps: |-
    click button "Animate"
    click text "Ease"
    expect text "Linear"
slides-context-menu:
  app: figma-slides
  steps: |-
    right-click text "Agenda"
    expect text "Skip slide"
slides-shapes:
  app: figma-slides
  steps: |-
    click button "Shapes"
    expect text "Rectangle"
slides-export:
  app: figma-slides
  steps: |-
    click button "Export slides"
    expect button "Export"

gitlab-board:
  app: gitlab-plan-and-track
  steps: |-
    click text "Boards"
    expect button "New board"
gitlab-epic:
  app: gitlab-plan-and-track
  steps: |-
    click text "Epics"
    click text "Platform Redesign"
    expect text "Child epics*"
gitlab-new-issue:
  app: gitlab-plan-and-track
  steps: |-
    click button "New issue"
    expect textbox "Title*"
gitlab-labels:
  app: gitlab-plan-and-track
  steps: |-
    click text "Labels"
    expect button "New label"
gitlab-assignee-filter:
  app: gitlab-plan-and-track
  steps: |-
    click button "Assignee"
    expect text "Any*"|"All assignees"
