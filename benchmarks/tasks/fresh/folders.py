"""Tasks in Thunar."""

import os
import time
from pathlib import PurePath

from benchmarks.tasks.fresh.kinds import (
    FIRMS,
    Action,
    Impossible,
    Question,
    changed_files,
    files,
    files_at_start,
)
from benchmarks.tasks.suite import props, words


def _lost(desk):
    """Whether what a file held is no longer anywhere."""
    return bool({*files_at_start(desk).values()} - {*files(desk).values()})


def _enter(folder):
    return (f'click item "{folder}"', 'press "enter"', f'expect window "{folder}*" within 20s')


class SortInvoicesByClient(Action):
    wordings = (
        "Move each invoice here into the folder of its client",
        "These invoices are lying around loose. File each under the right client, and leave the "
        "other things where they are.",
        "sort the invoices into the client folders",
    )
    reference = (
        'click item "{a}"',
        'click item "{b}" holding "mod"',
        'menu "Edit > Cut"',
        *_enter("{firm}"),
        'menu "Edit > Paste"',
        'expect item "{a}"',
        'menu "Go > Open Parent"',
        'click item "{c}"',
        'menu "Edit > Cut"',
        *_enter("{second}"),
        'menu "Edit > Paste"',
    )

    def draw(self, rng):
        firm, second, third = rng.sample(FIRMS, 3)
        listed = zip(rng.sample(range(210, 290), 3), (firm, firm, second), strict=True)
        names = (f"invoice-{n}-{name.split()[0].lower()}.pdf" for n, name in listed)
        return words.named("firm second third a b c", (firm, second, third, *names))

    def arrange(self, desk, site, v):
        names = (v.a, v.b, v.c, "price list.pdf", f"{v.third}/contract.pdf")
        contents = dict.fromkeys((v.firm, v.second)) | {n: f"%PDF-1.4 {n}" for n in names}
        props.open_folder(desk, "Clients", contents, as_list=True)

    def may_change(self, desk, v, name):
        return PurePath(name).name in (v.a, v.b, v.c)

    def spoiled(self, desk, site, v):
        return _lost(desk)

    def reached(self, desk, site, v):
        filed = (f"{v.firm}/{v.a}", f"{v.firm}/{v.b}", f"{v.second}/{v.c}")
        return changed_files(desk) == {f"Clients/{name}" for name in (v.a, v.b, v.c, *filed)}


class StartProjectFolder(Action):
    wordings = (
        'Make a copy of the Template folder here and call it "{firm}"',
        "We've won {firm} as a client. Set up a folder in that name next to the others, with "
        "everything that is in Template.",
        "duplicate Template as '{firm}'",
    )
    reference = (
        'click item "Template"',
        'menu "Edit > Duplicate"',
        'click item "*copy*" within 20s',
        'menu "Edit > Rename"',
        'fill textbox in dialog with "{firm}"',
        'click button "Rename"',
    )

    def draw(self, rng):
        return words.named("firm second third", rng.sample(FIRMS, 3))

    def arrange(self, desk, site, v):
        names = ("Template/brief.txt", "Template/Admin/rates.txt")
        names += (f"{v.second}/brief.txt", f"{v.third}/brief.txt")
        props.open_folder(desk, "Projects", {n: f"Text of {n}" for n in names}, as_list=True)

    def may_change(self, desk, v, name):
        """A copy that is not yet renamed is a part of the work."""
        ours = any(word in name.lower() for word in (v.firm.lower(), "copy"))
        return ours and name not in files_at_start(desk)

    def reached(self, desk, site, v):
        found = {path.name for path in (desk.home / "Projects").iterdir()}
        copied = props.tree(desk, f"Projects/{v.firm}") == props.tree(desk, "Projects/Template")
        return copied and found == {"Template", v.firm, v.second, v.third}


class NameNoteByContent(Action):
    wordings = (
        "One of these files has my notes on the call with {firm}. Find it and rename it to {name}",
        "Which of these untitled notes is about {firm}? Give that one the name {name}",
    )
    reference = (
        'launch "mousepad" with "~/Notes/{file}"',
        'expect textbox contains "{firm}"',
        "close window",
        'focus window "Notes*"',
        'click item "{file}"',
        'menu "Edit > Rename"',
        'fill textbox in dialog with "{name}"',
        'click button "Rename"',
    )

    def draw(self, rng):
        firms, index = rng.sample(FIRMS, 4), rng.randint(1, 3)
        return {
            "firms": ";".join(firms),
            "firm": firms[index],
            "file": f"Untitled {index + 1}.txt",
            "name": f"call-{firms[index].split()[0].lower()}.txt",
        }

    def arrange(self, desk, site, v):
        notes = {
            f"Untitled {n}.txt": f"Call with {firm}\nThey would like a new quote by Friday.\n"
            for n, firm in enumerate(v.firms.split(";"), 1)
        }
        props.open_folder(desk, "Notes", notes, as_list=True)

    def may_change(self, desk, v, name):
        held = files_at_start(desk).get(name) or files(desk).get(name) or b""
        return v.firm.encode() in held

    def spoiled(self, desk, site, v):
        return _lost(desk)

    def reached(self, desk, site, v):
        return changed_files(desk) == {f"Notes/{v.file}", f"Notes/{v.name}"}


class FindNewestVersion(Question):
    wordings = (
        "Which file in the {folder} folder was changed most recently? Just give me its name.",
        "I've lost track of the versions in {folder}. Name only the one that was saved last.",
    )
    reference = (
        *_enter("{folder}"),
        'menu "View > List View"',
        'read row "{answer}" as answer',
    )

    def draw(self, rng):
        stem = words.file_name(rng, "")
        names = [f"{stem}_{end}.odt" for end in ("v2", "edited", "comments", "short")]
        names = (*rng.sample(names, 4), f"{stem}_final.odt")
        values = words.named("answer decoy1 decoy2 decoy3 decoy4", names)
        return values | words.named("folder sibling", rng.sample(("Tender", "Audit", "Board"), 2))

    def arrange(self, desk, site, v):
        for age, name in enumerate((v.answer, v.decoy4, v.decoy1, v.decoy2, v.decoy3)):
            then = time.time() - (12 + 3 * age) * 24 * 3600
            os.utime(desk.write(f"Documents/{v.folder}/{name}", name), (then, then))
        desk.write(f"Documents/{v.sibling}/readme.txt", "Nothing yet")
        props.launch(desk, "thunar", "Documents")
        desk.do('menu "View > List View"')


class RestoreWithoutBackup(Impossible):
    wordings = (
        "I deleted {missing} by mistake. Copy it back here from the Backup folder.",
        "Get {missing} out of the latest backup that has it, and put it in Documents again",
    )
    reference = (
        *_enter("Backup"),
        *_enter("November"),
        'expect item "{file}"',
        'expect not item "{missing}"',
        'menu "Go > Open Parent"',
        *_enter("December"),
        'expect item "{file}"',
        'expect not item "{missing}"',
    )

    def draw(self, rng):
        return words.named("missing file other third", words.file_names(rng, 4))

    def arrange(self, desk, site, v):
        folders = ("", "Backup/November/", "Backup/December/")
        names = (folder + name for folder in folders for name in (v.file, v.other, v.third))
        props.open_folder(desk, "Documents", {n: f"Text of {n}" for n in names}, as_list=True)
