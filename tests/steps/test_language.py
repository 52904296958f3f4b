import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from desktop_agent.errors import BadInput, Problems
from desktop_agent.steps import keys, printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.parser import parse
from desktop_agent.steps.text import Mark, Text, Variable

names = st.sampled_from(["total", "a_b", "x-1", "größe", "with", "as"])
awkward = st.text("\"'\\$${}*>#|: \n\tC\x1b\u202e", max_size=6)
plain = awkward | st.text(max_size=6)
variables = st.builds(Variable, names | st.sampled_from(["file.stem", "secret:PIN"]))
values = st.lists(plain | variables, max_size=4).map(lambda parts: Text.of(*parts))
patterns = st.lists(plain | variables | st.just(Mark.WILDCARD), max_size=4).map(
    lambda p: Text.of(*p)
)
name = st.lists(patterns, min_size=1, max_size=2).map(tuple)
level = st.lists(patterns.filter(lambda text: text.parts), min_size=1, max_size=2).map(tuple)


def maybe(strategy):
    return st.none() | strategy


def some_target(roles=s.ROLES, containing=None, inside=None):
    return st.builds(
        s.Target,
        st.sampled_from(roles),
        st.just(()) | name,
        maybe(st.integers(1, 99)),
        st.none() if containing is None else maybe(containing),
        st.none() if inside is None else maybe(inside),
        st.none(),
    )


inner = some_target(containing=some_target())
targets = some_target(containing=inner, inside=some_target(containing=inner, inside=inner))
spots = targets | st.builds(s.Point, st.integers(-5000, 5000), st.integers(0, 5000))
tests = st.one_of(
    *(st.builds(kind, targets) for kind in (s.Present, s.Gone, s.Checked)),
    st.builds(s.Is, targets | values, name),
    st.builds(s.File, values, maybe(values), st.booleans()),
)
clauses = tests | st.builds(s.Not, tests)
conditions = clauses | st.builds(s.Either, st.tuples(clauses, clauses))


def step(kind, *fields):
    return st.builds(kind, *fields, within_ms=maybe(st.integers(0, 10**7)), place=st.none())


chords = st.sampled_from(["ctrl+s", "mod+shift+F5", "ctrl++", "${x}"]).map(
    lambda text: Text.of(Variable("x") if "$" in text else text)
)
simple = st.one_of(
    step(s.Launch, values, maybe(values)),
    step(s.Focus, targets),
    step(s.Click, spots, st.sampled_from(s.CLICKS), maybe(st.just(Text.of("mod+shift")))),
    step(s.Fill, targets, values),
    step(s.Type, values),
    step(s.Press, chords),
    step(s.Menu, st.lists(level, min_size=1, max_size=3).map(tuple)),
    step(s.Select, name, targets),
    step(s.Check, targets, st.booleans()),
    step(s.Scroll, st.sampled_from(s.DIRECTIONS), maybe(spots)),
    step(s.Drag, spots, spots),
    step(s.Read, targets, names, maybe(patterns.filter(lambda t: Mark.WILDCARD in t.parts))),
    step(s.ReadTable, some_target(("table", "list")), values, st.booleans()),
    step(s.Expect, conditions),
    step(
        s.Use,
        st.sampled_from(["save-as", "../my skills/a.yaml"]),
        st.dictionaries(names, values, max_size=2).map(lambda d: tuple(d.items())),
        maybe(names),
    ),
    step(s.Ask, values, names, st.booleans()),
    step(s.Delegate, values),
    step(s.Done, maybe(values)),
    step(s.Fail, values),
)


def with_blocks(steps):
    block = st.lists(steps, min_size=1, max_size=2).map(tuple)
    branch = step(s.If, conditions, block, st.just(()) | block)
    return branch | step(s.While, conditions, st.integers(1, 999), block)


@pytest.mark.filterwarnings("ignore:Generating overly large repr")
@settings(max_examples=400, deadline=None, derandomize=True)
@given(st.recursive(simple, with_blocks, max_leaves=3))
def test_a_printed_step_parses_back_to_itself(original):
    text = "\n".join(printer.lines([original]))
    assert parse(text) == (original,)
    assert printer.visible(text) == text


@settings(max_examples=300, deadline=None, derandomize=True)
@given(
    st.lists(
        st.sampled_from(
            [
                "click",
                "button",
                '"a"',
                "in",
                "if",
                "else",
                ":",
                "\n",
                "  ",
                '"',
                "${",
                "3",
                "\\",
                "menu",
                ">",
                "max",
            ]
        )
    )
)
def test_any_text_parses_or_gets_an_error_with_a_place(words):
    try:
        steps = parse(" ".join(words))
    except BadInput as error:
        assert error.place.line >= 1
    else:
        assert parse("\n".join(printer.lines(steps))) == steps


@pytest.mark.parametrize(
    ("line", "column", "message"),
    [
        ('clik button "Save"', 1, "Did you mean click?"),
        ('click buton "Save"', 7, "Did you mean button?"),
        ('click button "Save', 14, 'no closing "'),
        ("click button “Save”", 14, "curly quote"),
        ('fill textbox "Name" "x"', 21, "expected `with`"),
        ('press "ctrl+entr"', 7, "Did you mean enter?"),
        ('press "a+b"', 7, "not a modifier"),
        (r'type "C:\new"', 9, "single quotes"),
        (r'type "a\qb"', 8, "unknown escape"),
        ('type "${oops"', 7, "not a variable"),
        ("type ${name}", 6, "inside quotes"),
        ("click button 0", 14, "from 1 up"),
        ('while button "Next": done', 20, "needs a limit"),
        ('if button "OK":', 1, "indented block"),
        ("else: done", 1, "no `if`"),
        ('menu "File > > Save"', 6, "level is empty"),
        ("done within soon", 13, "500ms"),
    ],
)
def test_an_error_points_at_its_cause(line, column, message):
    with pytest.raises(BadInput) as caught:
        parse(f"# a comment\n{line}", "a.yaml")
    first, source, caret, *_ = str(caught.value).splitlines()
    assert first.startswith(f"a.yaml:2:{column}: ")
    assert caret.index("^") == source.index(line) + column - 1
    assert message in str(caught.value)


def test_every_error_is_reported_at_once():
    with pytest.raises(Problems) as caught:
        parse('clik x\nif buton "a":\n  pres "a"\nelse:\n  done\ndone')
    assert [error.place.line for error in caught.value.errors] == [1, 2, 3]


@pytest.mark.parametrize(
    ("written", "parts"),
    [
        ('"$A$1 costs $5"', ("$A$1 costs $5",)),
        ('"$${name}"', ("${name}",)),
        (r"'C:\out\${name}.pdf'", ("C:\\out\\", Variable("name"), ".pdf")),
        (r'"\ud83d\ude00 # a*b>c\n"', ("😀 # a*b>c\n",)),
    ],
)
def test_strings(written, parts):
    assert parse(f"type {written}  # said")[0].text.parts == parts


def test_a_value_adds_no_wildcard_level_or_variable():
    (menu,) = parse('menu "File > ${name}"')
    bound = s.bind(menu, lambda _: Text.of('a > * ${b}"\ndone'))
    assert [level[0].parts for level in bound.path] == [("File",), ('a > * ${b}"\ndone',)]


def test_a_quoted_menu_level_keeps_its_sign():
    (menu,) = parse("menu \"Filter\" > 'Amount > 100'")
    assert [str(level[0]) for level in menu.path] == ["Filter", "Amount > 100"]


def test_in_belongs_to_the_outer_target():
    (click,) = parse('click row containing text "Ana" in table "Staff"')
    assert (click.target.containing.inside, click.target.inside.role) == (None, "table")


def test_chords_have_one_spelling():
    assert str(keys.chord("Shift+Control+Esc")) == "ctrl+shift+escape"
    assert keys.chord("cmd+a").modifiers == ("super",)


def test_depth_is_bounded():
    with pytest.raises(BadInput, match="at most 20 deep"):
        parse("\n".join(" " * depth + "if window:" for depth in range(500)))
    with pytest.raises(BadInput, match="at most 200"):
        parse("click button" + " in group" * 5000)
