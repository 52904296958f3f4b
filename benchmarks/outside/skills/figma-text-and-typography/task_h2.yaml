description: Hide the Arabic layer and the Hebrew one.
steps: |
  click button "Hide" in group "Arabic Welcome"
  click button "Hide" in group "Hebrew Body"
