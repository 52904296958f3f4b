description: Greet Zoë.
steps:
  - use greet with name="Zoë" as r
  - done "${r.greeting}"
