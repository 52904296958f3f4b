"""One run as a self-contained HTML page."""

import base64
import json
import time
from collections.abc import Sequence
from pathlib import Path
from sqlite3 import Row

from jinja2 import Environment, StrictUndefined

from desktop_agent.steps.printer import visible


def page(run: Row, steps: Sequence[Row]) -> str:
    jinja = Environment(
        autoescape=True, undefined=StrictUndefined, finalize=lambda value: visible(str(value))
    )
    jinja.filters["base64"] = lambda picture: base64.b64encode(picture).decode()
    template = jinja.from_string(Path(__file__).with_suffix(".html").read_text("utf-8"))
    started = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(run["started"]))
    return template.render(
        run=run, steps=steps, started=started, result=json.loads(run["result"] or "{}")
    )
