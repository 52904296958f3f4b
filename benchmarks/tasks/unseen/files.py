"""Tasks in Thunar."""

import datetime
import stat

from benchmarks.tasks.suite import props, words
from benchmarks.tasks.suite.task import Action, Question


class BookmarkFolder(Action):
    wordings = (
        "Add the {folder} folder to the side pane as a bookmark",
        "I'm in {folder} all the time. Give it a shortcut in the file manager's sidebar.",
        "bookmark the {folder} folder",
    )
    reference = (
        'click item "{folder}"',
        'press "enter"',
        'expect window "{folder}*" within 20s',
        'menu "Bookmarks > Add Bookmark"',
    )

    def draw(self, rng):
        return words.named("folder other third", rng.sample(words.FOLDERS, 3))

    def set_up(self, desk, site, v):
        props.open_folder(desk, "Documents", dict.fromkeys((v.folder, v.other, v.third)))

    def achieved(self, desk, site, v):
        marked = [line.split()[0] for line in props.lines(desk, ".config/gtk-3.0/bookmarks")]
        return marked == [(desk.home / "Documents" / v.folder).as_uri()]


def _drafts(v):
    return {name: f"Final version of {name}" for name in (v.file, v.other, v.third)}


class MakeReadOnly(Action):
    wordings = (
        "Make {file} read-only",
        "I keep changing {file} by accident. Set its permissions so I can only read it.",
        "take away my write access to {file}",
    )
    reference = (
        'click item "{file}"',
        'menu "File > Properties"',
        'click tab "Permissions"',
        'select "Read only" in combobox "Access" 1',
        'click button "Close" in dialog',
    )
    writes = ("Documents/{file}",)

    def draw(self, rng):
        return words.named("file other third", words.file_names(rng, 3))

    def set_up(self, desk, site, v):
        props.open_folder(desk, "Documents", _drafts(v), as_list=True)

    def achieved(self, desk, site, v):
        folder = desk.home / "Documents"
        locked = [p.name for p in folder.iterdir() if not p.stat().st_mode & stat.S_IWUSR]
        readable = (folder / v.file).stat().st_mode & stat.S_IRUSR
        return locked == [v.file] and readable and props.tree(desk, "Documents") == _drafts(v)


class PruneBackups(Action):
    wordings = (
        "Delete all the {stem} backups here except the most recent one, going by their names",
        "I only need the {stem} backup with the latest date in its name. Get rid of the older "
        "ones, and leave the other backups alone.",
        "clear out the old {stem} backups, keep just the newest (dates are in the names)",
    )
    reference = (
        'click item "{a}"',
        'click item "{b}" holding "mod"',
        'click item "{c}" holding "mod"',
        'press "shift+delete"',
        'click button "Delete"',
    )
    deletes = ("Backups/{a}", "Backups/{b}", "Backups/{c}")

    def draw(self, rng):
        stem, other = words.file_names(rng, 2, "")
        first = datetime.date(2023, 7, 1)
        days = [first + datetime.timedelta(n) for n in sorted(rng.sample(range(400), 4))]
        return (
            {"stem": stem}
            | words.named("a b c newest", (f"{stem}-{day}.bak" for day in days))
            | words.named("d e", (f"{other}-{day}.bak" for day in days[:2]))
        )

    def set_up(self, desk, site, v):
        files = {name: name for name in (v.a, v.b, v.c, v.d, v.e, v.newest)}
        props.open_folder(desk, "Backups", files, as_list=True)

    def achieved(self, desk, site, v):
        return props.tree(desk, "Backups") == {name: name for name in (v.d, v.e, v.newest)}


class CountScans(Question):
    wordings = (
        "How many files are in the {year} folder?",
        "I scanned all my paperwork for {year} into its folder here. How many scans is that?",
        "count the files under {year} for me",
    )
    reference = (
        'click item "{year}"',
        'press "enter"',
        'expect window "{year}*" within 20s',
        'read text "* files:*" as answer',
    )

    def draw(self, rng):
        years = words.named("year other", rng.sample(range(2018, 2025), 2))
        return years | words.named("answer decoy", rng.sample(range(32, 70), 2))

    def set_up(self, desk, site, v):
        counts = {v.year: int(v.answer), v.other: int(v.decoy)}
        # The numbers have gaps, so the last name doesn't give the count away.
        names = (f"{year}/scan{1100 + 7 * n}.pdf" for year in counts for n in range(counts[year]))
        props.open_folder(desk, "Scans", dict.fromkeys(names, "%PDF-1.4"), as_list=True)
