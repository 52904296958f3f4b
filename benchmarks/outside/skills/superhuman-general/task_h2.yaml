description: Mark six unread messages as done, each by the button in its row.
steps: |
  click button "Mark Done*" in group containing text "Q2 Product Roadmap - Final Review"
  click button "Mark Done*" in group "Emily Rodriguez"
  click button "Mark Done*" in group containing text "Partnership Opportunity - FinancePlus x Acme"
  click button "Mark Done*" in group containing text "Database Performance Report - March"
  click button "Mark Done*" in group containing text "Accessibility Audit Results"
  click button "Mark Done*" in group containing text "Budget Approval Needed - Marketing Campaign"
