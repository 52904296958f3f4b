format: 2
steps: |
  done
# says: future.yaml:1:9: unknown format 2
