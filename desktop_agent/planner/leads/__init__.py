"""Where the words of a goal meet what is on the screen.

A small model copies well and chooses passably among a few things, but it can't plan. So code looks
for a lead first: a control that the goal names, a form to fill, a file to act on. A lead with one
plan is taken, the model decides one with several, and with no lead it plans from the whole view.

Each module knows one kind of screen, whatever the application. `guide` has their order.
"""
