"""The command line. The package's docstring has the method."""

import argparse
import contextlib
import sys
from pathlib import Path

import benchmarks.tasks
from benchmarks.harness import run_command
from benchmarks.tasks import check, meter, plan, report, running, speed, web
from benchmarks.tasks.results import Results
from benchmarks.tasks.stage import OWN_SUITES
from desktop_agent import AgentError, BadInput
from desktop_agent.errors import suggest


def _chosen(names, suites):
    known = [task for suite in suites for task in plan.SUITES[suite]]
    for name in names or ():
        if name not in known:
            raise BadInput(f'No task is named "{name}".', hint=suggest(name, known))
    return {suite: [t for t in plan.SUITES[suite] if not names or t in names] for suite in suites}


def run(args):
    asked = args.suites or plan.default_suites(args.final, with_web=args.checkout or args.tasks)
    suites = [suite for suite in plan.SUITES if suite in asked]
    subset = [task for task in plan.SUBSET if any(task in plan.SUITES[s] for s in suites)]
    tasks = _chosen(subset if args.subset else args.tasks, suites)
    usual = [each for each in plan.PASSES if each != "mapped"]  # that one needs --library
    passes = args.passes or (["no-skills"] if args.subset else usual)
    if args.library and not args.library.is_dir():
        raise BadInput(f"--library: {args.library} is not a folder.")
    results = Results(args.name)
    library = (args.library or results.folder / "library").absolute()
    wanted = list(
        plan.episodes(tasks, passes, args.seed, args.repeats, args.final, not args.library)
    )
    if not wanted:
        raise BadInput("That leaves no episode.", hint="Most passes are for one suite only.")
    if any(episode.suite in plan.WEB_SUITES for episode in wanted):
        web.require(args.checkout)
    due = [episode for episode in wanted if not results.has(episode)]
    left_out = 0
    with meter.loaded(args.model, args.base_url, args.threads) as model:
        results.begin(
            model=args.model,
            base_url=args.base_url,
            final=args.final,
            time_limit=args.time_limit,
            library=args.library and str(library),
        )
        played = running.play_all(due, model, library, args.time_limit, args.checkout)
        with contextlib.closing(played):
            for number, (episode, record) in enumerate(played, len(wanted) - len(due) + 1):
                if record is None:
                    left_out += 1
                    print(f"{episode.task} is left out: doing nothing passes.", file=sys.stderr)
                    continue
                results.add(episode, record)
                verdict = "solved" if record["success"] else f"FAILED: {report.ending(record)}"
                line = "{suite} {mode} {task} {seed}, {seconds:.0f} s".format(**record)
                print(f"{number}/{len(wanted)} {line}, {verdict}", file=sys.stderr)
    print(report.tables(results.records())[0])
    if missing := sum(not results.has(episode) for episode in wanted) - left_out:
        raise AgentError(f"{missing} episodes were not played.", hint="Run the command again.")


def show(args):
    results = Results(args.name)
    records, rates = results.records(), results.load("speed")
    if not records and not rates:
        raise BadInput(f'The run "{args.name}" has no results in {results.folder}.')
    if args.failures:
        print(*(report.story(r) for r in records if not r["success"]), sep="\n\n")
        return
    if records:
        from benchmarks.tasks import chart

        about = results.load("run")
        seeds = "final" if about["settings"]["final"] else "tuning"
        title = f"{about['settings']['model']} on {about['machine']}, {seeds} seeds"
        commits = ", ".join(sorted({record["commit"] for record in records}))
        chart.draw(records, title, picture := args.chart or results.folder / "chart.png")
        print(f"{title}, at {commits}", *report.tables(records), f"Chart: {picture}", sep="\n\n")
    if rates:
        print(f"\n{rates['model']}\n\n{report.speed_table(rates)}")


def check_judges(args):
    suites = args.suites or ["desktop", "unseen"]
    if outside := [suite for suite in suites if suite not in OWN_SUITES]:
        raise BadInput(
            f"The suite {outside[0]} has no references to check its judges with.",
            hint=f"Use any of: {', '.join(OWN_SUITES)}",
        )
    chosen = _chosen(args.tasks, suites)
    tasks = [OWN_SUITES[suite][name] for suite in chosen for name in chosen[suite]]
    faults = 0
    for seed in range(args.seed, args.seed + (args.repeats or 1)):
        for task in tasks:
            fault = check.fault(task.instance(seed))
            faults += bool(fault)
            print(f"{task.name} {seed}: {fault or 'ok'}", flush=True)
    return 1 if faults else 0


def compare_speed(args):
    rates = speed.compare(args.model, args.repeats or 5) | {"model": args.model}
    Results(args.name).save("speed", rates)
    print(report.speed_table(rates))


def _number(least):
    def number(text):
        if not least <= int(text) < plan.FINAL // 2:
            raise argparse.ArgumentTypeError(f"must be from {least} to {plan.FINAL // 2 - 1}")
        return int(text)

    return number


_OPTIONS = {
    "name": {"default": "latest", "help": "the run's folder under benchmarks/results/tasks"},
    "model": {"default": "smollm3-3b", "help": "as for desktop-agent"},
    "base-url": {"help": "another server for a remote model"},
    "threads": {"type": _number(1), "help": "of a local model, for runs side by side"},
    "suites": {"nargs": "+", "choices": list(plan.SUITES)},
    "checkout": {"type": Path, "help": "of WebArena-Infinity, for the web suites"},
    "passes": {"nargs": "+", "choices": plan.PASSES, "help": "all, or with --subset no-skills"},
    "tasks": {"nargs": "+", "metavar": "TASK"},
    "subset": {"action": "store_true", "help": "the tuning subset, in place of --tasks"},
    "seed": {"type": _number(0), "default": 0, "help": "the first seed"},
    "repeats": {"type": _number(1), "help": "seeds for each task, or rounds"},
    "final": {"action": "store_true", "help": "seeds that tuning never sees"},
    "library": {
        "type": Path,
        "help": "a spare data folder with skills, in place of learning, or with maps",
    },
    "time-limit": {"type": _number(1), "default": 240, "help": "seconds for an episode"},
    "failures": {"action": "store_true", "help": "the plans and steps of each failed episode"},
    "chart": {"type": Path, "help": "where the chart goes"},
}
_COMMANDS = {
    "run": (run, [option for option in _OPTIONS if option not in ("failures", "chart")]),
    "report": (show, ["name", "failures", "chart"]),
    "check": (check_judges, ["suites", "tasks", "seed", "repeats"]),
    "speed": (compare_speed, ["name", "model", "repeats"]),
}


def main():
    parser = argparse.ArgumentParser(
        "python -m benchmarks.tasks",
        description=benchmarks.tasks.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    commands = parser.add_subparsers(required=True)
    for name, (work, options) in _COMMANDS.items():
        command = commands.add_parser(name)
        command.set_defaults(work=work)
        for option in options:
            command.add_argument(f"--{option}", **_OPTIONS[option])
    words = sys.argv[1:]
    named = words and (not words[0].startswith("-") or words[0] in ("-h", "--help"))
    args = parser.parse_args(words if named else ["run", *words])
    return run_command(args)


if __name__ == "__main__":
    sys.exit(main())
