"""How each application is opened, and how its settings and documents are read back.

A task has one wording and no drawn values, so it is the same with every seed.
"""

import configparser
import zipfile
from xml.etree import ElementTree

import openpyxl

from benchmarks.tasks.suite import props
from benchmarks.tasks.suite.task import Action

SAVE = 'press "mod+s"'
OK = 'click button "OK"'
SCROLL = 'scroll down in checkbox "Highlight syntax by default"'  # FeatherPad's long tab
_REGISTRY = ".config/libreoffice/4/user/registrymodifications.xcu"
_NO_FORMAT_WARNING = (
    '<item oor:path="/org.openoffice.Office.Common/Save/Document">'
    '<prop oor:name="WarnAlienFormat" oor:op="fuse"><value>false</value></prop></item>'
)


def mousepad_tab(name):
    return 'menu "Edit > Preferences"', f'select "{name}" in list in dialog'


def featherpad_tab(name):
    return 'menu "Options > Preferences"', f'click tab "{name}"'


def office_tab(menu, name):
    return f'menu "{menu}"', f'click tab "{name}" in dialog within 20s'


def office_page(branch, name):
    """Only the branch "LibreOffice" is open at first, and a double click opens another."""
    opening = () if branch == "LibreOffice" else (f'double-click item "{branch}"',)
    return (
        'menu "Tools > Options"',
        'expect dialog "Options*" within 20s',
        *opening,
        f'click row "{name}" after row "{branch}"',
    )


def attribute(element, name):
    """Whatever its namespace."""
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), None)


class _Buried(Action):
    """A task names a `setting` and the value `wanted`, or else says when its file is `changed`."""

    goal: str
    file: str
    setting: str | None = None
    wanted: str

    @property
    def wordings(self):
        return (self.goal,)

    @property
    def writes(self):
        return () if self.setting else (self.file,)

    def draw(self, rng):
        return {}

    def achieved(self, desk, site, v):
        return self.holds(self.stored(desk)) if self.setting else self.changed(desk)

    def holds(self, value):
        return value == self.wanted

    def stored(self, desk):
        raise NotImplementedError

    def changed(self, desk):
        raise NotImplementedError


class _Editor(_Buried):
    app: str
    file = "errands.txt"
    text = "Call the dentist\nBook the van\nOrder printer ink\n"

    def set_up(self, desk, site, v):
        props.open_text(desk, self.file, self.text, self.app)

    def achieved(self, desk, site, v):
        """Preferences that were left open are closed, since some are only stored then."""
        search = ("xdotool", "search", "--onlyvisible", "--name", "(Preferences|Einstellungen)$")
        for window in desk.tool(*search, check=False).split():
            desk.tool("xdotool", "windowactivate", window, check=False)
            if desk.title().endswith(("Preferences", "Einstellungen")):
                desk.tool("xdotool", "key", "Escape")
        return super().achieved(desk, site, v)

    def changed(self, desk):
        return (desk.home / self.file).read_bytes().decode() == self.wanted


class Mousepad(_Editor):
    """`setting` is the end of a schema's name, and a key."""

    app = "mousepad"

    def stored(self, desk):
        schema, key = self.setting.split()
        value = desk.tool("gsettings", "get", f"org.xfce.mousepad.{schema}", key)
        return value.removeprefix("uint32 ").strip("'")


class Featherpad(_Editor):
    """`setting` is a section of fp.conf, and a key."""

    app = "featherpad"

    def stored(self, desk):
        section, key = self.setting.split()
        settings = configparser.ConfigParser(interpolation=None, strict=False)
        settings.read_string(desk.read(".config/featherpad/fp.conf"))
        return settings[section][key]


class _Office(_Buried):
    """`setting` is a property's path in the registry, after "org.openoffice.Office."."""

    def judge(self, desk, site, v, result):
        """The registry is written a second or more after a change, so a setting gets two waits."""
        wait = super().judge
        return any(wait(desk, site, v, result) for _ in range(2 if self.setting else 1))

    def stored(self, desk):
        path, _, name = f"/org.openoffice.Office.{self.setting}".rpartition("/")
        for item in ElementTree.fromstring(desk.read(_REGISTRY)):
            if attribute(item, "path") == path and attribute(item[0], "name") == name:
                return item[0].findtext("value")
        return None


class Writer(_Office):
    file = "notice.odt"
    texts = ("Club weekend", "We meet at the station at nine.", "Bring a coat and a packed lunch.")

    def set_up(self, desk, site, v):
        props.open_document(desk, self.file, self.texts)

    def changed(self, desk):
        return props.paragraphs(desk, self.file) == list(self.texts) and self.formatted(desk)

    def formatted(self, desk):
        raise NotImplementedError

    def part(self, desk, name):
        with zipfile.ZipFile(desk.home / self.file) as package:
            return ElementTree.fromstring(package.read(f"{name}.xml"))

    def texts_with(self, desk, name, value):
        """Those of the paragraphs and spans that were given this property."""
        content = self.part(desk, "content")
        styles = {
            attribute(style, "name")
            for style in content.iterfind(".//{*}style")
            if any(attribute(properties, name) == value for properties in style)
        }
        styled = (e for e in content.iter() if attribute(e, "style-name") in styles)
        return [text for element in styled if (text := "".join(element.itertext()))]


class Calc(_Office):
    """The question about keeping Excel's format is turned off, so that saving is one step."""

    file = "stock.xlsx"
    table = (("Item", "Count", "Price"), ("Kettle", 4, 25), ("Lantern", 0, 18), ("Tripod", 7, 42))

    def set_up(self, desk, site, v):
        end = "</oor:items>"
        desk.write(_REGISTRY, desk.read(_REGISTRY).replace(end, _NO_FORMAT_WARNING + end))
        props.open_sheet(desk, self.file, self.table)

    def changed(self, desk):
        same = props.rows(desk, self.file) == [list(row) for row in self.table]
        return same and self.formatted(openpyxl.load_workbook(desk.home / self.file).active)

    def formatted(self, sheet):
        raise NotImplementedError
