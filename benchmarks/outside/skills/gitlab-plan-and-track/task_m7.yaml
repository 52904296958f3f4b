description: Clear two options of a cadence.
steps: |
  click text "Iterations"
  click button "Edit" after text "Sprint Cadence"
  uncheck checkbox "Roll over*"
  uncheck checkbox "Enable automatic scheduling"
  click button "Save changes"
