"""Tasks in Mousepad and FeatherPad."""

from benchmarks.tasks.suite import props, words
from benchmarks.tasks.suite.task import Action


class CapitaliseHeading(Action):
    wordings = (
        "Change the first line of this file to upper case and save",
        "The heading at the top should be all in capitals. Leave the rest as it is, and save.",
        "make the title line ALL CAPS, then save",
    )
    reference = (
        'press "mod+home"',
        'press "shift+end"',
        'menu "Edit > Convert > To Uppercase"',
        'menu "File > Save"',
    )
    writes = ("{file}",)

    def draw(self, rng):
        return {
            "file": words.file_name(rng),
            "title": f"Before we leave for {rng.choice(words.CITIES)}",
            "body": "\n".join(words.sentences(rng, 4)),
        }

    def set_up(self, desk, site, v):
        props.open_text(desk, v.file, f"{v.title}\n\n{v.body}\n")

    def achieved(self, desk, site, v):
        return desk.read(v.file).strip() == f"{v.title.upper()}\n\n{v.body}"


class MergeNotes(Action):
    wordings = (
        "In Mousepad, add everything in ~/{source} to the end of ~/{file} and save it",
        "I've ended up with two to-do lists. Copy the lines of ~/{source} below those of ~/{file} "
        "with Mousepad, and save. Keep ~/{source} as it is.",
        "paste the contents of ~/{source} at the bottom of ~/{file} (mousepad), then save",
    )
    reference = (
        'launch "mousepad" with "~/{source}"',
        'press "mod+a"',
        'press "mod+c"',
        'launch "mousepad" with "~/{file}"',
        'press "mod+end"',
        'press "mod+v"',
        'menu "File > Save"',
    )
    writes = ("{file}",)

    def draw(self, rng):
        errands = [f"{errand}\n" for errand in words.sentences(rng, 6)]
        texts = {"text": "".join(errands[:3]), "more": "".join(errands[3:])}
        return texts | words.named("file source", words.file_names(rng, 2))

    def set_up(self, desk, site, v):
        desk.write(v.file, v.text)
        desk.write(v.source, v.more)

    def achieved(self, desk, site, v):
        merged = [line for line in props.lines(desk, v.file) if line]
        return merged == (v.text + v.more).splitlines() and desk.read(v.source) == v.more


class EditConfigValue(Action):
    wordings = (
        "Open ~/{file} in FeatherPad, set {key} to {value} in the [{section}] section, and save",
        "In ~/{file}, the {key} under {section} needs to be {value}. Change only that one, using "
        "FeatherPad, and save.",
        "featherpad ~/{file}: {section} section, {key} should be {value}. save it",
    )
    reference = (
        'launch "featherpad" with "~/{file}"',
        'fill textbox with "{typed}"',
        'menu "File > Save"',
    )
    sections = ("photos", "music", "documents")
    writes = ("{file}",)

    def draw(self, rng):
        usual = {"enabled": "yes", "timeout": rng.randint(10, 40), "interval": rng.randint(41, 90)}
        section, key = rng.choice(self.sections), rng.choice(("timeout", "interval"))
        value = rng.randrange(120, 600, 15)
        after = self._text({section: {key: value}}, usual)
        return {
            "file": rng.choice(("sync.ini", "backup.conf", "mirror.cfg")),
            "section": section,
            "key": key,
            "value": value,
            "before": self._text({}, usual),
            "after": after,
            "typed": after.replace("\n", "\\n"),
        }

    def _text(self, changes, usual):
        return "\n".join(
            f"[{section}]\n"
            + "".join(f"{k} = {value}\n" for k, value in (usual | changes.get(section, {})).items())
            for section in self.sections
        )

    def set_up(self, desk, site, v):
        desk.write(v.file, v.before)

    def achieved(self, desk, site, v):
        return desk.read(v.file).replace(" ", "").split() == v.after.replace(" ", "").split()
