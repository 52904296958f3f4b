"""What GTK 2 and Java need in their environment to offer a tree on Linux."""

import contextlib
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

_GTK_2_MODULES = ("gail", "atk-bridge")  # later versions pass over them
_JAVA_BRIDGE = Path("/usr/share/java/java-atk-wrapper.jar")
_JAVA_OPTIONS = (
    f"-Xbootclasspath/a:{_JAVA_BRIDGE}",
    "-Djavax.accessibility.assistive_technologies=org.GNOME.Accessibility.AtkWrapper",
)
_RUNS_JAVA = re.compile(rb"^[^#\n]*(\bjava\s|\brun_(java|jar)\b|\s-jar\s)", re.M)


def variables(program: Path, environ: Mapping[str, str]) -> dict[str, str]:
    modules = (*environ.get("GTK_MODULES", "").split(":"), *_GTK_2_MODULES)
    found = {"GTK_MODULES": ":".join(dict.fromkeys(filter(None, modules)))}
    if (java := _java_behind(program, environ)) and _can_load_bridge(java):
        options = (environ.get("JAVA_TOOL_OPTIONS", ""), *_JAVA_OPTIONS)
        found["JAVA_TOOL_OPTIONS"] = " ".join(options).strip()
    return found


def _java_behind(program: Path, environ: Mapping[str, str]) -> Path | None:
    """The program itself, or the one that a script of the distribution runs. Any other script may
    bring a Java of its own, of which nothing is known."""
    if program.name == "java":
        return program
    if not program.is_relative_to("/usr") or program.is_relative_to("/usr/local"):
        return None
    with contextlib.suppress(OSError), program.open("rb") as file:
        if file.read(2) == b"#!" and _RUNS_JAVA.search(file.read()):
            if home := environ.get("JAVA_HOME"):
                return Path(home, "bin/java").resolve()
            if java := shutil.which("java", path=environ.get("PATH")):
                return Path(java).resolve()
    return None


def _can_load_bridge(java: Path) -> bool:
    """A Java that is told to load the bridge, and can't, opens no window at all."""
    return _JAVA_BRIDGE.exists() and (java.parent.parent / "lib/libatk-wrapper.so").exists()
