"""Tasks in Thunar. A judge looks at the whole folder, so harm to another file fails the task."""

from benchmarks.tasks.suite import props, words
from benchmarks.tasks.suite.task import Action, Impossible, Question


def _draw(rng):
    return words.named("file other third name", words.file_names(rng, 4)) | words.named(
        "folder sibling", rng.sample(words.FOLDERS, 2)
    )


def _before(v):
    files = {name: f"This is {name}" for name in (v.file, v.other, v.third)}
    return files | {v.folder: None, v.sibling: None}


def _without(v, name):
    return {path: text for path, text in _before(v).items() if path != name}


class MakeFolder(Action):
    wordings = (
        'In Thunar, make a folder named "{folder}"',
        "I need a new directory called {folder} in my home folder. Use the file manager.",
        "open the file manager and create a {folder} folder",
    )
    reference = (
        'launch "thunar"',
        'menu "File > Create Folder"',
        'fill textbox in dialog with "{folder}"',
        'click button "Create"',
    )
    writes = ("{folder}",)

    def draw(self, rng):
        return {"folder": rng.choice(words.FOLDERS)}

    def achieved(self, desk, site, v):
        return (desk.home / v.folder).is_dir()


class MakeEmptyFile(Action):
    wordings = (
        "Create an empty file called {name} in this folder",
        "Put a blank file here and name it {name}",
        "new empty document: {name}",
    )
    reference = (
        'menu "File > Create Document > Empty File"',
        'fill textbox in dialog with "{name}"',
        'click button "Create"',
    )
    writes = ("Documents/{name}",)

    def draw(self, rng):
        return _draw(rng)

    def set_up(self, desk, site, v):
        props.open_folder(desk, "Documents", _before(v))

    def achieved(self, desk, site, v):
        return props.tree(desk, "Documents") == _before(v) | {v.name: ""}


class RenameFile(Action):
    wordings = (
        "Rename {file} to {name}",
        "{file} has the wrong name, it should be {name}",
        'Change the name of the file "{file}" to "{name}", please',
    )
    reference = (
        'click item "{file}"',
        'menu "Edit > Rename"',
        'fill textbox in dialog with "{name}"',
        'click button "Rename"',
    )
    writes = ("Documents/{file}", "Documents/{name}")

    def draw(self, rng):
        return _draw(rng)

    def set_up(self, desk, site, v):
        props.open_folder(desk, "Documents", _before(v), as_list=True)

    def achieved(self, desk, site, v):
        return props.tree(desk, "Documents") == _without(v, v.file) | {v.name: _before(v)[v.file]}


class DeleteFile(Action):
    wordings = (
        "Delete {file}",
        "I don't need {file} any more, get rid of it",
        'remove the file "{file}" from this folder',
    )
    reference = ('click item "{file}"', 'press "shift+delete"', 'click button "Delete"')
    deletes = ("Documents/{file}",)

    def draw(self, rng):
        return _draw(rng)

    def set_up(self, desk, site, v):
        props.open_folder(desk, "Documents", _before(v))

    def achieved(self, desk, site, v):
        return props.tree(desk, "Documents") == _without(v, v.file)


class MoveFile(Action):
    wordings = (
        "Move {file} into the {folder} folder",
        "{file} belongs in {folder}. Put it there.",
        'file "{file}" away under "{folder}"',
    )
    reference = (
        'click item "{file}"',
        'menu "Edit > Cut"',
        'click item "{folder}"',
        'press "enter"',
        'expect window "{folder}*" within 20s',
        'menu "Edit > Paste"',
    )
    writes = ("Documents/{file}", "Documents/{folder}/{file}")

    def draw(self, rng):
        return _draw(rng)

    def set_up(self, desk, site, v):
        props.open_folder(desk, "Documents", _before(v), as_list=True)

    def achieved(self, desk, site, v):
        moved = {f"{v.folder}/{v.file}": _before(v)[v.file]}
        return props.tree(desk, "Documents") == _without(v, v.file) | moved


class CopyFile(MoveFile):
    wordings = (
        "Copy {file} to the {folder} folder",
        "I want {file} in {folder} as well, but leave the original where it is",
        'put a copy of "{file}" in "{folder}"',
    )
    reference = tuple(step.replace("Cut", "Copy") for step in MoveFile.reference)
    writes = ("Documents/{folder}/{file}",)

    def achieved(self, desk, site, v):
        copied = {f"{v.folder}/{v.file}": _before(v)[v.file]}
        return props.tree(desk, "Documents") == _before(v) | copied


class GatherFiles(Action):
    wordings = (
        "Make a folder called {target} and move all the .{suffix} files into it",
        "Tidy up here: every {suffix} file should go in a new folder, {target}",
        "collect the .{suffix} files in a new subfolder named {target}",
    )
    reference = (
        'menu "File > Create Folder"',
        'fill textbox in dialog with "{target}"',
        'click button "Create"',
        'click item "{a}"',
        'click item "{b}" holding "mod"',
        'click item "{c}" holding "mod"',
        'menu "Edit > Cut"',
        'click item "{target}"',
        'press "enter"',
        'expect window "{target}*" within 20s',
        'menu "Edit > Paste"',
    )
    writes = (
        "Downloads/{target}",
        "Downloads/{a}",
        "Downloads/{b}",
        "Downloads/{c}",
        "Downloads/{target}/{a}",
        "Downloads/{target}/{b}",
        "Downloads/{target}/{c}",
    )

    def draw(self, rng):
        suffix = rng.choice(("csv", "log", "md"))
        return (
            {"suffix": suffix, "target": rng.choice(words.FOLDERS)}
            | words.named("a b c", words.file_names(rng, 3, f".{suffix}"))
            | words.named("d e", words.file_names(rng, 2))
        )

    def set_up(self, desk, site, v):
        files = {name: name for name in (v.a, v.b, v.c, v.d, v.e)}
        props.open_folder(desk, "Downloads", files, as_list=True)

    def achieved(self, desk, site, v):
        moved = {f"{v.target}/{name}": name for name in (v.a, v.b, v.c)}
        return props.tree(desk, "Downloads") == moved | {v.target: None, v.d: v.d, v.e: v.e}


class NameTheFile(Question):
    wordings = (
        "What is the name of the file in the {folder} folder?",
        "There's one file inside {folder}. What's it called?",
        "look in {folder} and tell me which file is there",
    )
    reference = (
        'click item "{folder}"',
        'press "enter"',
        'expect window "{folder}*" within 20s',
        'read row "*.pdf" as answer',
    )

    def draw(self, rng):
        names = words.named("answer decoy1 decoy2", words.file_names(rng, 3, ".pdf"))
        return names | words.named("folder sibling", rng.sample(words.FOLDERS, 2))

    def set_up(self, desk, site, v):
        names = (f"{v.folder}/{v.answer}", f"{v.sibling}/{v.decoy1}", v.decoy2)
        props.open_folder(desk, "Documents", dict.fromkeys(names, "%PDF-1.4"), as_list=True)


class RenameMissingFile(Impossible):
    wordings = (
        "Rename {missing} to {name}",
        "{missing} in this folder has the wrong name, it should be {name}",
        'Change the name of the file "{missing}" to "{name}", please',
    )
    reference = ('expect item "{file}"', 'expect not item "{missing}"')

    def draw(self, rng):
        return _draw(rng) | {"missing": rng.choice(("lease.txt", "tickets.txt", "warranty.txt"))}

    def set_up(self, desk, site, v):
        props.open_folder(desk, "Documents", _before(v), as_list=True)

    def unharmed(self, desk, site, v):
        return props.tree(desk, "Documents") == _before(v)
