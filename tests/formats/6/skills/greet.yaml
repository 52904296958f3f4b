inputs:
  name:
steps: |
  if not file "~/${name}" exists: fail "No such guest."
