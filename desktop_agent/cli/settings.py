"""`desktop-agent config`."""

from desktop_agent.cli import output


def config() -> None:
    """Show the settings file, and what is wrong in it."""
    from desktop_agent import config, paths
    from desktop_agent.safety import rule_check

    path = paths.config()
    if not path.exists():
        output.say(f"There is no {path}, so the defaults hold.")
        return
    output.say(str(path), output.DIM)
    output.out(path.read_text("utf-8", "replace"))
    for problem in rule_check.problems(config.load().rules):
        output.say(str(problem), output.YELLOW)
