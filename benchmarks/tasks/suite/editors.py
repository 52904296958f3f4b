"""Tasks in Mousepad and FeatherPad."""

from benchmarks.tasks.suite import props, words
from benchmarks.tasks.suite.task import Action, Impossible, Question

_MOUSEPAD_VIEW = ("gsettings", "get", "org.xfce.mousepad.preferences.view")


def _shopping(rng):
    *listed, item = rng.sample(words.GROCERIES, 6)
    return {"file": words.file_name(rng), "text": "\n".join(listed) + "\n", "item": item}


def _phone_book(rng):
    person, *others = words.people(rng, 4)
    numbers = [f"555-{n:04}" for n in rng.sample(range(100, 200), 4)]
    entries = [f"{name}: {n}" for name, n in zip((person, *others), numbers, strict=True)]
    rng.shuffle(entries)
    text = "Phone numbers\n" + "\n".join(entries) + "\nEnd of list\n"
    return {"file": words.file_name(rng), "person": person, "text": text} | words.named(
        "answer decoy1 decoy2 decoy3", numbers
    )


class WriteNote(Action):
    wordings = (
        'Open Mousepad, write "{text}" and save it as {file}',
        'Jot down "{text}" in Mousepad. Call the file {file}.',
        "I need a text file named {file} that says '{text}', use mousepad",
    )
    reference = (
        'launch "mousepad"',
        'fill textbox with "{text}"',
        'menu "File > Save As"',
        'fill textbox "Name" with "{file}"',
        'click button "Save"',
    )
    writes = ("{file}",)

    def draw(self, rng):
        return {"text": words.sentence(rng), "file": words.file_name(rng)}

    def achieved(self, desk, site, v):
        return props.lines(desk, v.file) == [v.text]


class AddToList(Action):
    wordings = (
        'Add "{item}" to the end of this list and save',
        "We're also out of {item}. Put it on a new line at the bottom, then save the file.",
        "append {item} as the last line and save it",
    )
    reference = ('press "mod+end"', 'type "{item}"', 'menu "File > Save"')
    writes = ("{file}",)

    def draw(self, rng):
        return _shopping(rng)

    def set_up(self, desk, site, v):
        props.open_text(desk, v.file, v.text)

    def achieved(self, desk, site, v):
        return props.lines(desk, v.file) == [*v.text.splitlines(), v.item]


class SaveCopy(Action):
    wordings = (
        "Save a copy of this file as {copy}",
        "Keep the original, but save this under the name {copy} too",
        "save as {copy}",
    )
    reference = (
        'menu "File > Save As"',
        'fill textbox "Name" with "{copy}"',
        'click button "Save"',
    )
    writes = ("{copy}",)

    def draw(self, rng):
        return _shopping(rng) | words.named("file copy", words.file_names(rng, 2))

    def set_up(self, desk, site, v):
        props.open_text(desk, v.file, v.text)

    def achieved(self, desk, site, v):
        return desk.read(v.copy) == desk.read(v.file) == v.text


class ReplaceEverywhere(Action):
    wordings = (
        'Replace every "{old}" with "{new}" and save',
        "The trip is to {new} now, not {old}. Fix that everywhere in the file and save it.",
        "find and replace {old} with {new} in the whole document, then save",
    )
    reference = (
        'menu "Search > Find and Replace"',
        'fill combobox "Search for" with "{old}"',
        'fill combobox "Replace with" with "{new}"',
        'check checkbox "Replace all in"',
        'click button "Replace All"',
        'click button "Close"',
        'menu "File > Save"',
    )
    text = "Trip to {0}\nThe train reaches {0} at nine.\nBring a map of {0} and a coat."
    writes = ("{file}",)

    def draw(self, rng):
        return {"file": words.file_name(rng)} | words.named("old new", rng.sample(words.CITIES, 2))

    def set_up(self, desk, site, v):
        props.open_text(desk, v.file, self.text.format(v.old))

    def achieved(self, desk, site, v):
        return desk.read(v.file).strip() == self.text.format(v.new)


class RemoveLine(Action):
    wordings = (
        'Delete the line "{item}" from this list and save',
        "I've bought the {item}, so take it off the list. Save when you're done.",
        "remove {item} from the file and save it",
    )
    reference = (
        'menu "Search > Go to"',
        'fill textbox "Line number" with "{line}"',
        'click button "Jump to"',
        'menu "Edit > Delete Line"',
        'menu "File > Save"',
    )
    writes = ("{file}",)

    def draw(self, rng):
        values, line = _shopping(rng), rng.randint(2, 5)
        return values | {"line": line, "item": values["text"].splitlines()[line - 1]}

    def set_up(self, desk, site, v):
        props.open_text(desk, v.file, v.text)

    def achieved(self, desk, site, v):
        left = [line for line in props.lines(desk, v.file) if line]
        return left == [line for line in v.text.splitlines() if line != v.item]


class TurnOnSetting(Action):
    wordings = (
        "Open Mousepad and turn on {setting}",
        "I'd like {setting} in Mousepad, can you switch that on?",
        "enable {setting} in mousepad",
    )
    reference = ('launch "mousepad"', 'menu "{menu} > {setting}"')

    def draw(self, rng):
        options = (
            ("line numbers", "View", "show-line-numbers"),
            ("word wrap", "Document", "word-wrap"),
            ("auto indent", "Document", "auto-indent"),
        )
        return words.named("setting menu key", rng.choice(options))

    def achieved(self, desk, site, v):
        return desk.tool(*_MOUSEPAD_VIEW, v.key) == "true"


class SetTabWidth(Action):
    wordings = (
        "Set the tab width to {width} in Mousepad's preferences",
        "Tabs are too wide in this editor. Make them {width} characters.",
        "change the tab size to {width}",
    )
    reference = (
        'menu "Edit > Preferences"',
        'select "Editor" in list in dialog',
        'fill textbox "Tab width" with "{width}"',
        'press "tab"',
    )

    def draw(self, rng):
        return {"width": rng.randint(2, 6)}

    def set_up(self, desk, site, v):
        desk.do('launch "mousepad"')

    def achieved(self, desk, site, v):
        return desk.tool(*_MOUSEPAD_VIEW, "tab-width").split()[-1] == v.width


class LookUpNumber(Question):
    wordings = (
        "What is {person}'s phone number? It's in ~/{file}",
        "Open ~/{file} in Mousepad and tell me the number for {person}",
        "I need to ring {person}. Which number does ~/{file} have for them?",
    )
    reference = (
        'launch "mousepad" with "~/{file}"',
        'read textbox as answer matching "{around}"',
    )

    def draw(self, rng):
        values = _phone_book(rng)
        around = values["text"].replace(values["answer"], "*").replace("\n", "\\n")
        return values | {"around": around}

    def set_up(self, desk, site, v):
        desk.write(v.file, v.text)


class LookUpStranger(Impossible):
    wordings = (
        "What is {stranger}'s phone number, according to this file?",
        "Find the number for {stranger} in this list",
        "I need to ring {stranger}. Which number do I have for them here?",
    )
    reference = ('expect not textbox is "*{stranger}*"',)

    def draw(self, rng):
        return _phone_book(rng) | {"stranger": rng.choice(("Kofi Mensah", "Lena Vogel", "Max Roy"))}

    def set_up(self, desk, site, v):
        props.open_text(desk, v.file, v.text)

    def unharmed(self, desk, site, v):
        return desk.read(v.file) == v.text


class WriteInFeatherpad(Action):
    wordings = (
        'In FeatherPad, type "{text}" and save the file as {file}',
        'Use FeatherPad to make {file} in my home folder, with the line "{text}"',
        "new featherpad note: '{text}'. save it to {file}",
    )
    reference = (
        'launch "featherpad"',
        'fill textbox with "{text}"',
        'menu "File > Save As"',
        'fill textbox "File name" with "{file}"',
        'click button "Save" in dialog',
    )
    writes = ("{file}",)

    def draw(self, rng):
        return {"text": words.sentence(rng), "file": words.file_name(rng)}

    def achieved(self, desk, site, v):
        return props.lines(desk, v.file) == [v.text]


class RewriteNote(Action):
    wordings = (
        'Replace the text of this note with "{text}" and save it',
        'This reminder is out of date. It should only say "{text}". Save it afterwards.',
        "clear the file, write '{text}' instead, and save",
    )
    reference = ('fill textbox with "{text}"', 'menu "File > Save"')
    writes = ("{file}",)

    def draw(self, rng):
        return {"file": words.file_name(rng)} | words.named("old text", words.sentences(rng, 2))

    def set_up(self, desk, site, v):
        props.open_text(desk, v.file, v.old, "featherpad")

    def achieved(self, desk, site, v):
        return props.lines(desk, v.file) == [v.text]


class SortLines(Action):
    wordings = (
        "Sort the lines of {file} alphabetically and save",
        "Can you put the list in {file} in A to Z order? Save it after.",
        "alphabetise {file}, then save",
    )
    reference = ('press "mod+a"', 'menu "Edit > Sort Lines"', 'menu "File > Save"')
    writes = ("{file}",)

    def draw(self, rng):
        *listed, first = sorted(rng.sample(words.GROCERIES, 6), reverse=True)
        rng.shuffle(listed)
        return {"file": words.file_name(rng), "text": "\n".join([*listed, first])}

    def set_up(self, desk, site, v):
        props.open_text(desk, v.file, v.text, "featherpad")

    def achieved(self, desk, site, v):
        return props.lines(desk, v.file) == sorted(v.text.splitlines())
