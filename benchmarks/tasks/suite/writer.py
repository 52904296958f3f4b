"""Tasks in LibreOffice Writer."""

from benchmarks.tasks.suite import props, words
from benchmarks.tasks.suite.task import Action


class WriteDocument(Action):
    wordings = (
        'Open LibreOffice Writer, type "{text}" and save it as {file}',
        'Start a new Writer document that says "{text}". Name it {file}.',
        "make {file} in the word processor with the text '{text}'",
    )
    reference = (
        'launch "libreoffice-writer" within 2m',
        'fill textbox "*LibreOffice Document" with "{text}" within 1m',
        'menu "File > Save As"',
        'fill textbox "Name" with "{file}" within 20s',
        'click button "Save" in dialog',
    )
    writes = ("{file}",)

    def draw(self, rng):
        return {"text": words.sentence(rng), "file": words.file_name(rng, ".odt")}

    def achieved(self, desk, site, v):
        return props.paragraphs(desk, v.file) == [v.text]


def _letter(v):
    return [f"Visit to {v.city}", f"{v.text}.", "Kind regards,"]


class SignLetter(Action):
    wordings = (
        'Add "{person}" as a new last line and save the document',
        "Sign this letter for me: {person}, on its own line at the very end. Save it.",
        "put the name {person} in a new paragraph at the bottom, then save",
    )
    reference = ('press "mod+end"', 'type "\\n{person}"', 'press "mod+s"')
    writes = ("{file}",)

    def draw(self, rng):
        return {
            "city": rng.choice(words.CITIES),
            "text": words.sentence(rng),
            "person": words.people(rng, 1)[0],
            "file": words.file_name(rng, ".odt"),
            "pdf": words.file_name(rng, ".pdf"),
        }

    def set_up(self, desk, site, v):
        props.open_document(desk, v.file, _letter(v))

    def achieved(self, desk, site, v):
        return props.paragraphs(desk, v.file) == [*_letter(v), v.person]


class ExportPdf(SignLetter):
    wordings = (
        "Export this document as {pdf}",
        "I need a PDF of this letter. Call it {pdf} and keep it in the same folder.",
        "turn it into a pdf named {pdf}",
    )
    reference = (
        'menu "File > Export As > Export Directly as PDF"',
        'fill textbox "Name" with "{pdf}" within 20s',
        'click button "Export"|"Save" in dialog',
    )
    writes = ("{pdf}",)

    def achieved(self, desk, site, v):
        content = (desk.home / v.pdf).read_bytes()
        return content.startswith(b"%PDF") and b"%%EOF" in content and b"/Font" in content


class BoldTitle(SignLetter):
    wordings = (
        'Make the line "Visit to {city}" bold and save',
        "The heading about {city} should stand out. Put it in bold, nothing else, and save.",
        "bold the title (Visit to {city}), then save the file",
    )
    reference = ('press "mod+home"', 'press "shift+end"', 'press "mod+b"', 'press "mod+s"')

    def achieved(self, desk, site, v):
        bold = set(props.bold_texts(desk, v.file))
        return props.paragraphs(desk, v.file) == _letter(v) and bold == {_letter(v)[0]}
