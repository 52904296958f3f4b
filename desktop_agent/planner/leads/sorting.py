"""Sorts a page's table by clicking a header until the rows are in the order that was asked for."""

from collections.abc import Iterator

from desktop_agent.planner.leads import comparing, facts
from desktop_agent.planner.leads.scene import Lead, Scene, giving_up, only

_SORTING = "sort|sorted|reorder|arrange|rank|order (\\w+ ){0,2}by"
_FALLING = r"descending|z to a|reverse|(highest|largest|biggest|newest|latest|most)(?!.*\blast)"
_MOST_CLICKS = 3


def leads(scene: Scene) -> Iterator[Lead]:
    headers, rows = facts.table(scene)
    columns = facts.named_columns(scene, headers) if scene.page and scene.says(_SORTING) else []
    if len(columns) != 1 or len(scene.goal.parts) > 1 or scene.goal.is_question:
        return
    texts = [row.children[columns[0]].shown for row in rows if row.children[columns[0] :]]
    sizes = [measured[1] for text in texts if (measured := comparing.measure(text))]
    rising = scene.says("ascending|(lowest|smallest|oldest|least|cheapest) (first|to)")
    falling = scene.says(_FALLING) and not rising
    is_sorted = (
        sizes == sorted(sizes, reverse=falling)
        if len(sizes) == len(texts)
        else texts == sorted(texts, key=str.casefold, reverse=falling)
    )
    header = next(e for e in scene.having("cell") if e.value == headers[columns[0]])
    handle = next((e for e in header.walk() if e.role in ("button", "link")), header)
    if is_sorted and scene.steps:
        yield only("done")
    elif len(scene.steps) < _MOST_CLICKS:
        scene.progress.worked_out = True  # how many clicks it takes depends on the order before
        yield only(scene.click(handle))
    else:
        yield giving_up(f"Clicking {header.value} does not sort the table that way.")
