"""What every `Desktop` must do, judged by files, pictures and what the editor then holds."""

from pathlib import Path

import pytest
from PIL import ImageChops

from desktop_agent.errors import Stopped, TaskFailed
from desktop_agent.steps.keys import chord
from tests.desktop.contract.conftest import everywhere_and_in_memory
from tests.support.desk import until

pytestmark = everywhere_and_in_memory
TEXT = "Zoë’s café: 日本語のテキスト <a@b.c> ~`\\| €5 Ünï"
SKILL = Path(__file__).with_name("travelling.yaml")


def test_one_skill_file_saves_accented_and_japanese_text(stage):
    file = stage.file("note.txt", "old")
    result = stage.agent.run_skill(SKILL, {"editor": stage.editor, "path": str(file), "text": TEXT})
    assert result.ok and result.verified, result.error
    assert file.read_text("utf-8-sig") == TEXT


def test_keys_and_the_pointer_land_where_the_tree_says(stage):
    window, desktop = stage.edit("words.txt", "alpha" * 4 + " omega"), stage.desktop
    box = stage.area(window).box
    assert box.clip(window.box) == box and desktop.screenshot(box).size == box[2:]
    word, beyond = (box.x + 40, box.y + 10), (box.right - 60, box.y + 10)
    assert desktop.obstacle(window, None, word) is None

    def typed(text, expected):
        desktop.type(text, lambda: None)
        until(lambda: stage.area(window).value == expected)
        desktop.settle(window)

    before = desktop.screenshot(box)
    desktop.click(word, count=2)
    typed("é日" + "w" * 18, "é日" + "w" * 18 + " omega")
    assert ImageChops.difference(before, desktop.screenshot(box)).getbbox()[1] < 30

    desktop.press(chord("mod+a"))
    typed("one\nTwo\t✓", "one\nTwo\t✓")
    desktop.drag(beyond, (box.x + 1, word[1]))
    typed("1", "1\nTwo\t✓")
    desktop.click(box.centre, holding=("shift",))
    typed("!", "1!")


@pytest.mark.slow
def test_two_windows_are_told_apart_raised_and_seen_to_be_in_the_way(stage):
    first = stage.edit("first.txt")
    stage.do('press "mod+shift+n"' if stage.editor != "TextEdit" else 'press "mod+n"')
    second = until(lambda: [w for w in stage.desktop.windows() if "Untitled" in w.title])[0]
    until(lambda: stage.desktop.active() == second.id)
    assert stage.desktop.windows()[0].id == second.id
    centre = stage.window("Untitled").box.centre
    assert "Untitled" in stage.desktop.obstacle(stage.window("first.txt"), None, centre).words

    stage.do('focus window "*first*"', 'type "to the first"')
    assert stage.desktop.active() == first.id
    stage.do('focus window "*Untitled*"', 'type "to the second"')
    values = [stage.area(window).value for window in (first, second)]
    assert values == ["to the first", "to the second"]


@pytest.mark.slow
def test_the_wheel_scrolls_down_and_up(stage):
    window = stage.edit("long.txt", "".join(f"{n}{'.' * 20}\n" for n in range(300)))
    box, desktop = stage.area(window).box, stage.desktop

    def top_line_after(direction):
        desktop.scroll(box.centre, direction, 5)
        desktop.settle(window)
        desktop.click((box.x + 100, box.y + 10))
        desktop.type(direction, lambda: None)
        text = until(lambda: direction in (value := stage.area(window).value) and value)
        return text[: text.index(direction)].count("\n")

    assert top_line_after("down") > top_line_after("up") + 3


@pytest.mark.slow
def test_a_stop_ends_the_typing_and_leaves_no_key_down(stage):
    window = stage.edit("stop.txt")
    count = iter(range(10**6))

    def check():
        if next(count) == 20:
            raise Stopped("Stopped.")

    with pytest.raises(Stopped):
        stage.desktop.type("A" * 500, check)
    stage.desktop.type("b", lambda: None)
    until(lambda: stage.area(window).value.endswith("b"))
    assert stage.area(window).value in {"A" * n + "b" for n in range(1, 21)}


@pytest.mark.slow
def test_the_menu_bar_is_seen_and_an_unknown_application_is_an_error(stage):
    window = stage.edit("menus.txt")
    menus = {e.name for e in stage.desktop.read(window).elements if e.role == "menu"}
    assert {"File", "Edit"} <= menus
    with pytest.raises(TaskFailed, match="No application named"):
        stage.desktop.application("no such editor")
