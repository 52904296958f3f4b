steps: |
  use circle
# says: circle.yaml:2:3: skills use each other in a circle: circle → circle
