"""Whether a job that a strong model solved once is later done right by a small model, or by none.

    python -m benchmarks.teaching teach --name N --half first --model M --base-url U
    python -m benchmarks.teaching replay --name N --half first --model smollm3-3b
    python -m benchmarks.teaching report --name N [--failures]
    python -m benchmarks.teaching check

`teach` gives each task once, in its first wording. `replay` gives each one that was solved and left
a skill twice more, with learning off: in the same words, and in other words. Each time the desktop
is fresh, its data is drawn anew, and every value in the goal differs from the one that was taught.
A trial is right if the judge finds the outcome and no other change, whatever the agent says.

Results and the one library of a name lie in benchmarks/results/teaching/NAME/. A stopped command
goes on where it was. Run one command at a time for a name: its library holds one desktop.

The tasks, their wordings and their references are model-written. To add a half, make a package like
`first` and name it in `halves.py`. Each of its web tasks needs a port of its own.
"""
