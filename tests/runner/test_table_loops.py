"""`for … in table`, `this row` and `after`."""

import pytest

from tests.support.desk import until

# It keeps only the rows near its view, out of order, and makes the others as it is scrolled.
VIRTUAL = """<div role=grid aria-label=Orders style="width:500px">
<div role=row><span role=columnheader>Order</span> <span role=columnheader>Sum</span>
<span role=columnheader>Action</span></div>
<div id=view style="height:300px;overflow:auto"><div id=all style="position:relative"></div></div></div>
<script>
let orders = [...Array(60).keys()].map(i => ["A-" + (1001 + i), i * 3]);
function draw() {
  all.style.height = orders.length * 30 + "px";
  const first = Math.max(0, Math.floor(view.scrollTop / 30) - 4);
  const rows = orders.slice(first, first + 18).map(([order, sum], n) =>
    `<div role=row style="position:absolute;top:${(first + n) * 30}px;height:30px">
     <span role=gridcell>${order}</span> <span role=gridcell>${sum}</span>
     <span role=gridcell><button onclick="drop('${order}')">Drop</button></span></div>`);
  all.innerHTML = [...rows.slice(7), ...rows.slice(0, 7)].join("");
}
function drop(order) { hit(order); orders = orders.filter(each => each[0] != order); draw() }
view.onscroll = draw; draw()
</script>"""


@pytest.mark.slow
def test_every_row_of_a_virtual_table_is_reached_while_rows_are_removed(desk, site):
    desk.browse(site.page(VIRTUAL))
    desk.do(
        "set n to 0",
        'for order in table "Orders":',
        '  set n to "${n}" + 1',
        '  if "${order.sum}" is "0"|"3"|"90"|"177":',
        '    click button "Drop" in this row',
        "    expect this row gone",
        'expect "${n}" is 60',
    )
    assert site.hits == ["A-1001", "A-1002", "A-1031", "A-1060"]
    desk.do('click button "Drop" in row containing text "A-1020"')
    assert site.hits[4:] == ["A-1020"]


@pytest.mark.parametrize("then", ["if (n == 0) row.remove()", "row.parentNode.append(row)"])
def test_rows_that_read_the_same_each_get_their_turn(desk, site, then):
    rows = "".join(
        f"""<tr><td>{name}<td><button onclick="hit(n = {n}); row = this.closest('tr'); {then}">Go</button>"""
        for n, name in enumerate(["Ana", "Bob", "Ana", "Ana"])
    )
    desk.browse(site.page(f"<table aria-label=People><tr><th>Name<th>Action{rows}</table>"))
    desk.do('for person in table "People": click button "Go" in this row')
    assert site.hits == ["0", "1", "2", "3"]


def test_a_row_that_has_gone_is_not_taken_for_another(desk, site):
    rows = "".join(
        f"""<tr><td>{n}<td>{name}<td><button onclick="hit('{name}'); t.deleteRow(2); t.rows[2].cells[0].innerText = 2">Go</button>"""
        for n, name in enumerate(["Ana", "Bob", "Cy"], 1)
    )
    desk.browse(
        site.page(f"<table id=t aria-label=People><tr><th>#<th>Name<th>Action{rows}</table>")
    )
    result = desk.attempt('for person in table "People": click button "Go" in this row within 1s')
    assert "no longer in its table" in result.error and "Bob" in result.error
    assert site.hits == ["Ana"]


@pytest.mark.slow
def test_a_list_of_a_desktop_application(desk):
    for n in range(40):
        desk.write(f"Bills/{n:02}.txt", "x" * (n == 37))
    assert desk.agent().run_skill("open-folder", {"folder": "~/Bills"}).ok
    desk.do(
        'for file in table containing cell "Name":',
        '  if "${file.size}" is not "0 bytes":',
        "    click this row",
        '    menu "Edit > Duplicate"',
    )
    assert until(lambda: [path.read_text() for path in desk.home.glob("Bills/*copy*")]) == ["x"]


def test_the_first_match_after_another_element(desk, site):
    parts = ("Reviewers", "Assignees", "Labels")
    desk.browse(
        site.page(
            "".join(f"""<h3>{p}</h3><button onclick="hit('{p}')">Edit</button>""" for p in parts)
        )
    )
    desk.do('click button "Edit" after text "Assignees"', 'click button 2 after text "Assignees"')
    assert site.hits == ["Assignees", "Labels"]
