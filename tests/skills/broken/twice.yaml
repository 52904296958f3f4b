steps: |
  done
steps: |
  fail "lost"
# says: twice.yaml:3:1: `steps` is given twice
