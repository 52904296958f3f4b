inputs:
  filename:
steps: |
  type "${filname}"
  use save-as with file="a"
  launch "chromium" with "${secret:token}"
  use calculate with expression="1" as sum
  type "${sum.reslt}"
# says: variables.yaml:4:9: unknown variable ${filname}
# says: Did you mean filename?
# says: variables.yaml:5:3: save-as has no input `file`
# says: variables.yaml:6:3: a secret can only be entered
# says: Did you mean sum.result?
