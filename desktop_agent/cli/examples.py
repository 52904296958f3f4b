"""The examples that end each command's `--help`."""

import textwrap

import typer

_EXAMPLES = """
run 'Open Mousepad, write "Back at 3." and save it as door.txt'
run "Turn on line numbers in Mousepad" --sandbox --yes --json
do 'launch "mousepad"' 'fill textbox with "Hello"'
look --window "*Mousepad" --screenshot seen.png
look --find "tab width" --app mousepad
record add-contact
practice mousepad --minutes 30
explore mousepad
serve
stop
config
mcp --sandbox
doctor
doctor --try
demo --model smollm3-3b
setup
skill run write-note text=Hello filename=hello.txt
skill run add-contact.yaml --each people.xlsx --key Email --out result.xlsx
skill run add-contact.yaml name=Ana --pause-on-failure
skill list
skill search "rename a file"
skill check add-contact.yaml
skill schema > skill.schema.json
skill export write-note --out exported
skill show write-note
skill add add-contact.yaml
skill edit add-contact
skill edit add-contact --ask "also fill in the phone number"
skill remove add-contact
skill history add-contact
skill revert add-contact 2
skill trust add-contact
schedule add timesheet --at "weekdays 07:30"
schedule add file-invoice --watch "~/Inbox/*.pdf"
schedule list
schedule remove timesheet
schedule pause timesheet
schedule resume timesheet
schedule run timesheet
schedule install
model pull smollm3-3b
model engine
model list
model use smollm3-3b
model use anthropic:claude-sonnet-4-6 --when-stuck
model check smollm3-3b
model key anthropic
model remove smollm2-135m
runs list --limit 5
runs show
runs report --out run.html
runs export > runs.jsonl
runs learn --name write-greeting
runs remove --all
runs batches
runs batch 7 --pictures failed-rows
runs resume 7 --retry ana@example.org
memory list
memory add "Invoices are kept in ~/Accounts"
memory forget 2
secret set portal --site portal.example.org
secret list
secret remove portal
sandbox start
sandbox stop
sandbox show --screenshot sandbox.png
sandbox view --watch
sandbox view chromium https://portal.example.org
map list
map forget mousepad
"""


def attach(app: typer.Typer, path: tuple[str, ...] = ()) -> None:
    """Gives each command below `app` the lines that start with its name."""
    for command in app.registered_commands:
        assert command.callback
        words = [*path, command.name or command.callback.__name__]
        lines = [line for line in _EXAMPLES.splitlines() if line.split()[: len(words)] == words]
        shown = textwrap.indent("\n".join(lines), "  desktop-agent ")
        command.epilog = f"\b\nFor example:\n{shown}"  # \b keeps the lines from being rewrapped
    for group in app.registered_groups:
        assert group.typer_instance
        is_named = isinstance(group.name, str)  # else its commands stand beside its parent's
        attach(group.typer_instance, (*path, str(group.name)) if is_named else path)
