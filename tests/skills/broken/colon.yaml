description: Note: this needs quotes
steps: |
  done
# says: colon.yaml:1:18: not valid YAML
# says: goes in quotes
