"""The command's entry point."""

import sys


def main() -> None:
    if sys.argv[1:] == ["stop"]:  # someone is in a hurry, and the parser takes 0.2 s to load
        from desktop_agent.cli.stop import stop

        stop()
    elif not sys.argv[1:] and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        from desktop_agent.cli.app import open_app

        sys.exit(open_app())
    else:
        from desktop_agent.cli.main import run_app

        run_app()


if __name__ == "__main__":
    main()
