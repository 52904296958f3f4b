"""The command's entry point."""

import sys


def main() -> None:
    if sys.argv[1:] == ["stop"]:  # someone is in a hurry, and the parser takes 0.2 s to load
        from desktop_agent.cli.stop import stop

        stop()
    else:
        from desktop_agent.cli.main import run_app

        run_app()


if __name__ == "__main__":
    main()
