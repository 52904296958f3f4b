description: Exchange an issue's three labels for two others.
steps: |
  click text "Improve error boundary fallback UI"
  click button "Edit" in group "Labels"
  uncheck checkbox "type improvement"
  uncheck checkbox "component frontend"
  uncheck checkbox "UX"
  check checkbox "type bug"
  check checkbox "priority medium"
  click button "Save"
