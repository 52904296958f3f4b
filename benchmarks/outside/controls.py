"""How many of a screen's visible controls have a target that reaches them.

The page's DOM says what the controls are; the product never sees it. A control counts if `hover`,
with a target that `look` printed and that is no `point`, leaves the pointer on it.

Needs `pip install playwright`. Run: python -m benchmarks.outside.controls CHECKOUT [SCREEN...]
"""

import argparse
import functools
import os
import shutil
from pathlib import Path

import yaml
from playwright.sync_api import sync_playwright

from benchmarks import harness
from benchmarks.outside.serving import PASSWORD, serving
from desktop_agent.desktop.apps import CHROMIUM_TREE
from desktop_agent.screen.element import CONTAINERS, FIELDS, OUT_OF_SIGHT
from tests.support.desk import until

HERE = Path(__file__).parent
TRIES = 3  # of the targets that lie on a control


def measure(checkout, screen):
    os.environ["DESKTOP_AGENT_SECRET_CLERK"] = PASSWORD
    with (
        serving(checkout, screen["app"]) as site,
        harness.desktop() as (desk, _),
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            headless=False,
            args=[CHROMIUM_TREE, "--start-maximized"],
            env=desk.env | {"ACCESSIBILITY_ENABLED": "1"},
        )
        page = browser.new_context(no_viewport=True).new_page()
        page.goto(site)
        until(lambda: any("page" in element.states for element in desk.look().elements), 30)
        if steps := screen.get("steps"):
            desk.do(*steps.splitlines())
        page.wait_for_timeout(500)  # for what slides or fades in
        judge = page.evaluate_handle((HERE / "judge.js").read_text().strip().removesuffix(";"))
        controls = judge.evaluate("judge => judge.described")
        agent = desk.agent()

        def reaches(target, number):
            hovered = agent.do(f"hover {target} within 1s").ok
            return hovered and judge.evaluate("judge => judge.pointed()") == number

        on = targets_on_controls(judge, agent.look().elements)
        missed = [
            {"control": control, "targets": on[number]}
            for number, control in enumerate(controls)
            if not any(reaches(target, number) for target in on[number])
        ]
        return {"controls": len(controls), "missed": missed}


def targets_on_controls(judge, elements):
    left, top = next(element.box[:2] for element in elements if "page" in element.states)
    usable = [e for e in elements if e.role not in CONTAINERS and not e.target.startswith("point")]
    # Words that a panel hides may lie in a control's box too, so its likely targets go first.
    usable.sort(key=lambda e: (not OUT_OF_SIGHT.isdisjoint(e.states), e.role not in FIELDS))
    boxes = (element.box for element in usable)
    centres = [(x - left + width // 2, y - top + height // 2) for x, y, width, height in boxes]
    holding = judge.evaluate("(judge, places) => judge.holding(places)", centres)
    return [[usable[number].target for number in numbers[:TRIES]] for numbers in holding]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout", type=Path)
    parser.add_argument("screens", nargs="*", help="without any, those that have no result yet")
    parser.add_argument("--list", type=Path, default=HERE / "screens.yaml", help="of screens")
    options = parser.parse_intermixed_args()
    screens = yaml.safe_load(options.list.read_text())
    cases = {name: functools.partial(measure, options.checkout, s) for name, s in screens.items()}
    results = harness.main(f"outside-{options.list.stem}", cases, options.screens)
    measured = [results[name] for name in screens if name in results]
    controls = sum(result["controls"] for result in measured)
    reached = controls - sum(len(result["missed"]) for result in measured)
    print(f"{reached} of {controls} controls on {len(measured)} screens: {reached / controls:.1%}")


if __name__ == "__main__":
    main()
