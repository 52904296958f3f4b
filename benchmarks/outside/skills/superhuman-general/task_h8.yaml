description: Write and send a message.
steps: |
  click button "*Compose"
  fill textbox "To" with "sophie.l@eurodesign.fr"
  fill textbox "Subject" with "EuroDesign Summit"
  fill textbox "Write your message" with "Dear Sophie,\nI gladly accept, and look forward to speaking."
  click button "Send"
