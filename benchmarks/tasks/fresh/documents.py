"""Tasks in LibreOffice Writer."""

import docx

from benchmarks.tasks.fresh.kinds import FIRMS, Action, files_at_start, part, texts
from benchmarks.tasks.suite import props, words

_SECTIONS = {
    "Background": "The lease on our present office ends in the autumn.",
    "Options": "We have seen three buildings, and two of them are large enough.",
    "Next steps": "The board will choose between them at its next meeting.",
}


def _report(v):
    return [f"Moving the {v.city} office", *(text for pair in _SECTIONS.items() for text in pair)]


def _body(desk, name):
    return part(desk.home / name, "content.xml")


def _attribute(element, name):
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), None)


class _Report:
    def draw(self, rng):
        return {"target": words.file_name(rng, ".odt"), "city": rng.choice(words.CITIES)}

    def arrange(self, desk, site, v):
        props.open_document(desk, v.target, _report(v))

    def spoiled(self, desk, site, v):
        left = iter(texts(_body(desk, v.target)))
        return not all(any(text in found for found in left) for text in _report(v))


class StyleSectionTitles(_Report, Action):
    wordings = (
        "Apply the Heading 1 style to Background, Options and Next steps, and save",
        "The three section titles are only plain text. Make them proper Heading 1s, leave the "
        "top line as it is, and save.",
    )
    reference = (
        *(step for title in _SECTIONS for step in (f'highlight "{title}"', 'press "mod+1"')),
        'press "mod+s"',
    )

    def _headings(self, desk, v):
        body = _body(desk, v.target)
        parents = {
            _attribute(style, "name"): _attribute(style, "parent-style-name")
            for style in body.iterfind(".//{*}style")
        }
        styled = ((e, _attribute(e, "style-name")) for e in body.iter())
        return [
            text
            for element, style in styled
            if "Heading_20_1" in (style, parents.get(style))
            for text in texts(element)
        ]

    def spoiled(self, desk, site, v):
        return super().spoiled(desk, site, v) or bool(self._headings(desk, v) - _SECTIONS.keys())

    def reached(self, desk, site, v):
        same = texts(_body(desk, v.target)) == _report(v)
        return same and self._headings(desk, v) == list(_SECTIONS)


class NumberThePages(_Report, Action):
    wordings = (
        'Add a footer with the word "{label}" and the page number, and save',
        'Every page of this report should say "{label}" at the bottom, followed by its page '
        "number. Save it afterwards.",
    )
    reference = (
        'menu "Insert > Header and Footer > Footer > Default Page Style"',
        'type "{label} "',
        'menu "Insert > Field > Page Number"',
        'press "mod+s"',
    )

    def draw(self, rng):
        return super().draw(rng) | {"label": rng.choice(("Confidential", "Draft", "Internal"))}

    def reached(self, desk, site, v):
        footers = part(desk.home / v.target, "styles.xml").iterfind(".//{*}footer")
        return texts(_body(desk, v.target)) == _report(v) and any(
            v.label.lower() in " ".join(texts(footer)).lower()
            and footer.find(".//{*}page-number") is not None
            for footer in footers
        )


class FillInLetter(Action):
    wordings = (
        "Fill in this template for {person}, invoice {number}, amount {amount} euros, and save it "
        "as {target}. Keep the template as it is.",
        "{person} hasn't paid invoice {number} for {amount} euros. Make a reminder from this "
        "template and save it under the new name {target}",
    )
    reference = (
        'highlight "[name]"',
        'type "{person}"',
        'highlight "[number]"',
        'type "{number}"',
        'highlight "[amount]"',
        'type "{amount}"',
        'menu "File > Save As"',
        'choose file "~/{target}" within 20s',
    )
    letter = (
        "Payment reminder",
        "Dear {},",
        "Our records show that invoice {} has not been paid.",
        "Please transfer {} euros within ten days.",
        "Kind regards,",
        "The accounts team",
    )

    def draw(self, rng):
        (person,) = words.people(rng, 1)
        target = f"reminder-{person.split()[1].lower()}.odt"
        numbers = {"number": rng.randint(2100, 2900), "amount": rng.randint(120, 980)}
        return numbers | {"person": person, "target": target}

    def _filled(self, *values):
        return "\n".join(self.letter).format(*values).splitlines()

    def arrange(self, desk, site, v):
        props.open_document(desk, "template.odt", self._filled("[name]", "[number]", "[amount]"))

    def may_change(self, desk, v, name):
        return name not in files_at_start(desk) and v.target.removesuffix(".odt") in name

    def reached(self, desk, site, v):
        amounts = (v.amount, f"{v.amount}.00")
        letters = [self._filled(v.person, v.number, amount) for amount in amounts]
        return texts(_body(desk, v.target)) in letters


class MakeClientsWordCopy(Action):
    wordings = (
        "Save a Word version of this quote as {target}, without the internal note. The original "
        "should keep it.",
        "{firm} can only open Word files. Make them a copy called {target}, and take the internal "
        "note out of their copy only.",
    )
    reference = (
        'highlight "Internal note: we could go down by ten percent if they push."',
        'press "delete"',
        'press "delete"',
        'menu "File > Save As"',
        'fill textbox "Name" with "{target}" within 20s',
        'click button "Save" in dialog',
        'click button "Use Word*" within 20s',
    )

    def draw(self, rng):
        firm = rng.choice(FIRMS)
        target = f"quote-{firm.split()[0].lower()}.docx"
        return {"firm": firm, "price": rng.randrange(1200, 4800, 50), "target": target}

    def _quote(self, v):
        return [
            f"Quote for {v.firm}",
            f"We can supply and fit the shelving for {v.price} euros.",
            "Internal note: we could go down by ten percent if they push.",
            "The work would take two days.",
            "This offer stands for thirty days.",
        ]

    def arrange(self, desk, site, v):
        props.open_document(desk, "quote.odt", self._quote(v))

    def may_change(self, desk, v, name):
        return name not in files_at_start(desk) and v.target.removesuffix(".docx") in name

    def reached(self, desk, site, v):
        with (desk.home / v.target).open("rb") as file:
            found = [text for p in docx.Document(file).paragraphs if (text := p.text.strip())]
        return found == [text for text in self._quote(v) if not text.startswith("Internal")]
