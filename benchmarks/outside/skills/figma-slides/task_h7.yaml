description: Rewrite three cells of a table on a slide.
steps: |
  click text "Competitive Landscape"
  fill cell "Competitor A" in row "Design Tokens" with "Native"
  fill cell "Competitor B" in row "AI Features" with "In Beta"
  fill cell "DesignCraft" in row "Pricing (Team)" with "$12/user/mo"
