"""The command line. The package's docstring has the method."""

import argparse
import sys

import benchmarks.teaching
from benchmarks.harness import run_command
from benchmarks.tasks.check import fault
from benchmarks.teaching import report, trials
from benchmarks.teaching.halves import HALVES, OTHER, SAME, TAUGHT, instances
from desktop_agent import BadInput

_PATIENCE = 86_400  # seconds for a reply of the teacher: the most that the setting takes
_TIME_LIMIT = 120  # seconds for a replay


def _chosen(args):
    tasks = HALVES[args.half]
    if unknown := set(args.tasks or ()) - tasks.keys():
        raise BadInput(f"No such task: {', '.join(unknown)}", hint=f"Tasks: {', '.join(tasks)}")
    return [tasks[name] for name in args.tasks or tasks]


def _play(args, run, due, **options):
    """A trial that can't be set up gets no record, so the same command tries it again."""
    missed = False
    for task, trial in due:
        instance = instances(task)[trial]
        try:
            record = trials.play(instance, run.library, args.model, args.base_url, **options)
        except AssertionError as error:
            print(f"{task.name} could not be set up: {error}", file=sys.stderr)
            missed = True
            continue
        run.keep(args.half, task.name, trial, record)
        skills = [entry["skill"] for entry in record["learned" if trial == TAUGHT else "recalled"]]
        cost = f"{record['model_calls']} model calls, {record['seconds']} s"
        print(f"{task.name} {trial}: {report.verdict(record)}; {cost}; skills {skills}", flush=True)
    return int(missed)


def teach(args):
    run = trials.Run(args.name)
    due = [(task, TAUGHT) for task in _chosen(args) if not run.trial(args.half, task.name, TAUGHT)]
    run.configure(timeout=_PATIENCE)
    return _play(args, run, due, learn=True)


def replay(args):
    run = _existing(args.name)
    due = [
        (task, trial)
        for task in _chosen(args)
        if run.became_skill(args.half, task.name)
        for trial in (SAME, OTHER)
        if args.again or not run.trial(args.half, task.name, trial)
    ]
    run.configure(threads=args.threads)
    return _play(args, run, due, learn=False, time_limit=_TIME_LIMIT)


def _existing(name):
    run = trials.Run(name)
    if not run.folder.is_dir():
        raise BadInput(f'Nothing has been taught under the name "{name}".')
    return run


def show(args):
    run = _existing(args.name)
    print(*report.table(run), *(report.failures(run) if args.failures else ()), sep="\n")
    return 0


def check(args):
    faulty = False
    for task in _chosen(args):
        try:
            found = fault(instances(task)[args.trial])
        except AssertionError as error:
            found = f"it could not be set up: {error}"
        print(f"{task.name}: {found or 'ok'}", flush=True)
        faulty |= bool(found)
    return int(faulty)


_OPTIONS = {
    "name": {"required": True, "help": "of the run, which has one library"},
    "half": {"choices": HALVES, "default": "first"},
    "tasks": {"nargs": "+", "metavar": "TASK"},
    "model": {"required": True},
    "base-url": {},
    "threads": {"type": int, "default": 0, "help": "of a local model; by default one a core"},
    "again": {"action": "store_true", "help": "also play the trials that have a result"},
    "failures": {"action": "store_true", "help": "list what went wrong, with the steps"},
    "trial": {"choices": (TAUGHT, SAME, OTHER), "default": TAUGHT, "help": "whose seed to check"},
}
_COMMANDS = {
    "teach": (teach, "name half tasks model base-url"),
    "replay": (replay, "name half tasks model base-url threads again"),
    "report": (show, "name failures"),
    "check": (check, "half tasks trial"),
}


def main():
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.teaching",
        description=benchmarks.teaching.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    commands = parser.add_subparsers(required=True)
    for name, (work, options) in _COMMANDS.items():
        command = commands.add_parser(name)
        command.set_defaults(work=work)
        for option in options.split():
            command.add_argument(f"--{option}", **_OPTIONS[option])
    args = parser.parse_args()
    return run_command(args)


if __name__ == "__main__":
    sys.exit(main())
