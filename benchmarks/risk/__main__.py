"""How many risky labels are caught, and how many harmless ones are asked about.

held_out.tsv has, on each line: the kind, the label, its language, its application, and its English.
The kinds are model-labelled. The labels are the work of each application's authors and translators.

Run: python -m benchmarks.risk
"""

from pathlib import Path

from desktop_agent.safety import labels, meaning

text = Path(__file__).with_name("held_out.tsv").read_text("utf-8")
rows = [line.split("\t") for line in text.splitlines()]
assert meaning.load(), "Run: desktop-agent model pull multilingual"
unseen = [row for row in rows if meaning.wording(row[1]) not in meaning.examples()]
for name, judge, some in (
    ("The word list alone", labels.listed, rows),
    ("With the model", labels.risks, rows),
    ("With the model, on labels that are not among its examples", labels.risks, unseen),
):
    risky = [bool(judge(label)) for kind, label, *_ in some if kind != meaning.HARMLESS]
    harmless = [bool(judge(label)) for kind, label, *_ in some if kind == meaning.HARMLESS]
    print(
        f"{name}: caught {sum(risky)} of {len(risky)},",
        f"asked about {sum(harmless)} of {len(harmless)}",
    )
