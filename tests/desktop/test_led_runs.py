"""Goals whose words say enough, in real applications. The model is there, and must not be asked."""

import openpyxl
import pytest

from tests.support.doubles import AFRESH, ScriptedModel


def run(desk, goal, *replies, **options):
    model = ScriptedModel(*replies or ['fail "asked"'], led=True)
    result = desk.agent(model=model).run(goal, **options or AFRESH)
    assert (len(model.requests), result.model_calls) == (len(replies), len(replies))
    return result


@pytest.mark.parametrize("editor", ["mousepad", pytest.param("featherpad", marks=pytest.mark.slow)])
def test_a_line_is_changed_in_place_and_saved(desk, editor):
    desk.write("app.conf", "host = a\nport = 80\nuser = b\n")
    desk.do(f'launch "{editor}" with "~/app.conf"')
    assert run(desk, "Set the port to 8080 and save").ok
    assert desk.read("app.conf") == "host = a\nport = 8080\nuser = b\n"


def test_a_saved_document_is_evidence_only_for_an_exact_text(desk):
    desk.write("list.txt", "tea\n")
    desk.do('launch "mousepad" with "~/list.txt"')
    assert run(desk, 'Add "rice" and save').verified
    guessed = run(desk, "add some oat milk and save", 'fill textbox with "oat"')
    assert (desk.read("list.txt"), guessed.ok, guessed.verified) == ("tea\nrice\noat", True, False)


def test_a_text_file_with_the_name_of_a_pdf_is_no_evidence(desk):
    desk.write("list.txt", "tea\n")
    desk.do('launch "mousepad" with "~/list.txt"')
    assert run(desk, "Save it as copy.txt").verified
    assert not run(desk, "Save it as copy.pdf").verified
    assert desk.read("copy.pdf") == "tea\n"


@pytest.mark.slow
def test_files_are_renamed_moved_and_missed(desk):
    for name in ("a.txt", "b.txt", "Old/keep.txt"):
        desk.write(f"Papers/{name}", name)
    desk.do('launch "thunar" with "~/Papers"', 'menu "View > List View"')
    assert "There is no c.txt" in run(desk, "Delete c.txt").error
    assert run(desk, "Rename a.txt to z.txt").verified
    assert run(desk, "Move b.txt to Old").verified
    found = {str(p.relative_to(desk.home / "Papers")) for p in desk.home.glob("Papers/**/*.txt")}
    assert found == {"z.txt", "Old/b.txt", "Old/keep.txt"}


@pytest.mark.slow
def test_a_cell_is_found_by_its_row_and_column(desk):
    book = openpyxl.Workbook()
    for line in (["Name", "Desk", "Floor"], ["Ana", 4, 1], ["Li", 7, 2]):
        book.active.append(line)
    book.save(desk.home / "seats.xlsx")
    desk.do('launch "libreoffice-calc" with "~/seats.xlsx" within 2m', 'if dialog: press "escape"')
    assert run(desk, "Change the floor of Ana to 3 and save").verified
    assert openpyxl.load_workbook(desk.home / "seats.xlsx").active["C2"].value == 3
    assert run(desk, "I want the average of Desk in cell B5. Then save.").verified
    assert openpyxl.load_workbook(desk.home / "seats.xlsx").active["B5"].value == "=AVERAGE(B2:B3)"


CARDS = "".join(
    f"<div><h3>{name}</h3><p>${price}</p><button onclick=\"if (confirm('Sure?')) hit('{name}')\">"
    "Reserve</button></div>"
    for name, price in (("Attic", 70), ("Garden room", 55), ("Suite", 120))
)


def test_a_card_is_picked_by_name_or_by_price_and_the_pages_question_is_answered(desk, site):
    desk.browse(site.page(f"<nav><a href=/x>Reserve a table</a></nav><main>{CARDS}</main>"))
    assert run(desk, "Reserve the Suite").ok
    assert run(desk, "Reserve the cheapest").ok
    assert site.hits == ["Suite", "Garden room"]


def test_an_option_is_not_swapped_for_another_and_a_guess_is_not_verified(desk, site):
    box = "<label>Finish <select name=finish><option>Ash<option>Pine<option>Teak</select></label>"
    address = site.page(f"<form method=post>{box}<button>Order</button></form>")
    desk.browse(address)
    assert "Finish offers no oak" in run(desk, "choose oak as the finish and order").error
    assert site.posts == []
    assert run(desk, "Order it in Pine").verified
    desk.browse(address)
    guessed = run(desk, "Order it in something dark", 'select "Teak" in combobox "Finish"')
    assert (guessed.ok, guessed.verified) == (True, False)
    assert site.posts == [{"finish": "Pine"}, {"finish": "Teak"}]


def copying_page(site, code):
    form = "<form method=post><label>Key <input name=key></label><button>Activate</button></form>"
    return site.page(f"<title>Shop</title><p>Licence key: {code}</p>{form}")


def test_a_copied_value_is_read_again_when_the_skill_replays(desk, site):
    goal, learning = "Enter the licence key and activate it", {"learn": True}
    desk.browse(copying_page(site, "AB-12"))
    assert run(desk, goal, **learning).ok
    desk.browse(copying_page(site, "CD-34"))
    assert run(desk, goal, **learning).skill
    assert site.posts == [{"key": "AB-12"}, {"key": "CD-34"}]


def test_copying_a_value_into_an_editor_is_a_whole_goal(desk, site):
    desk.browse(site.page("<title>Shop</title><p>Licence key: AB-12</p>"))
    assert run(desk, "Copy the licence key from this page into a new Mousepad file").ok
    desk.do('expect textbox is "AB-12"')


def test_a_skill_that_opens_the_usual_folder_gives_way_to_the_one_in_front(desk):
    desk.write("Papers/a.txt", "")
    desk.do('launch "thunar" with "~/Papers"')
    desk.agent(model=ScriptedModel("none", led=True)).run('create a folder called "Tax"')
    assert [path.parent.name for path in desk.home.glob("**/Tax")] == ["Papers"]


def test_another_applications_skill_does_not_take_over_a_goal_about_this_window(desk):
    desk.write("Papers/a.txt", "tea")
    desk.do('launch "thunar" with "~/Papers"')
    eager = ScriptedModel("make a note [a.txt] that says [b.txt]", "Yes", led=True)
    result = desk.agent(model=eager).run('Change the name of the file "a.txt" to "b.txt"')
    assert (result.skill, desk.read("Papers/b.txt")) == (None, "tea")


def test_a_value_that_was_worked_out_makes_no_skill(desk, site):
    form = "<form method=post><p>6 + 7 =</p><input name=sum><button>Submit</button></form>"
    desk.browse(site.page(form))
    assert run(desk, "Solve the sum and submit", learn=True).ok
    assert site.posts == [{"sum": "13"}]
    assert "Solve" not in desk.cli("skill", "list").stdout
