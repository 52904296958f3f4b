"""A run's success and false "done" as a picture."""

from matplotlib.figure import Figure

from benchmarks.tasks import report
from benchmarks.tasks.plan import LEARNING

_PANELS = (("success", "Solved", "#0969da"), ("false_done", 'False "done"', "#bc4c00"))


def draw(records, title, path):
    groups = report.passes([record for record in records if record["mode"] != LEARNING])
    figure = Figure(figsize=(9, 1.5 + 0.45 * len(groups)), dpi=120, layout="constrained")
    figure.suptitle(title)
    figure.supxlabel("% of episodes, with 95% Wilson intervals", fontsize=9)
    panels = figure.subplots(1, len(_PANELS), sharey=True)
    for axes, (field, heading, colour) in zip(panels, _PANELS, strict=True):
        for name, group in groups.items():
            hits, count = sum(record[field] for record in group), len(group)
            share, low, high = (100 * x for x in (hits / count, *report.wilson(hits, count)))
            error = [[max(0, share - low)], [max(0, high - share)]]
            axes.barh(name, share, height=0.6, color=colour, xerr=error, capsize=3)
            axes.text(high + 2, name, f"{hits}/{count}", va="center", fontsize=9)
        axes.set(title=heading, xlim=(0, 118), xticks=range(0, 101, 25))
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].invert_yaxis()
    figure.savefig(path)
