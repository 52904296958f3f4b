"""Run: python -m benchmarks.office [CASE...]"""

import tempfile
from pathlib import Path

from benchmarks import harness
from benchmarks.office import invoices, letters, reminders, suppliers


def in_a_folder(job, *sizes):
    with tempfile.TemporaryDirectory() as folder:
        return job(Path(folder), *sizes)


def on_a_desktop(job, count):
    with harness.desktop() as (desk, site):
        return job(desk, site, count)


harness.main(
    "office",
    {
        "month-end": lambda: in_a_folder(invoices.month_end, 200, 3),
        "cost-centres": lambda: in_a_folder(invoices.cost_centres, 48, "smollm2-1.7b"),
        "reminders": lambda: on_a_desktop(reminders.remind, 25),
        "suppliers": lambda: on_a_desktop(suppliers.enter, 50),
        "letters": lambda: on_a_desktop(letters.write, 20),
    },
)
