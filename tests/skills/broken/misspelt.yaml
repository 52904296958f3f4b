descripton: Several mistakes at once.
inputs:
  folder:
    type: paht
steps: |
  clik button "Save"
  click buton "Save"
  press "ctrl+entr"
# says: misspelt.yaml:1:1: unknown key `descripton`
# says: Did you mean description?
# says: misspelt.yaml:4:11: unknown type `paht`
# says: misspelt.yaml:6:3: unknown step `clik`
# says: misspelt.yaml:7:9: unknown role `buton`
# says: Did you mean enter?
