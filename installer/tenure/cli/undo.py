import click

from tenure.cli import options
from tenure.cli.output import listing, show
from tenure.text.tokens import counted, one_line
from tenure.vault.undo import history, undo


@click.command()
@click.argument("number", metavar="[N]", default=1, type=options.POSITIVE)
@click.option("--list", "list_only", is_flag=True, help="List what can be undone, latest first.")
@options.as_json
def command(number: int, list_only: bool, as_json: bool) -> None:
    """Revert the last command that changed the vault, or the Nth last.

    It refuses if one of that command's files has been edited since.

    Example: tenure undo --list
    """
    project = options.current_project()
    if list_only:
        past = list(enumerate(history(project), 1))
        data = [{"number": n, "date": i.date, "command": i.command, "files": sorted(i.before)} for n, i in past]
        lines = [
            f"{n}. {i.date} {i.command}, {counted(len(i.before), 'file')}: {one_line(', '.join(i.before), 90)}"
            for n, i in past
        ]
        show(as_json, {"changes": data}, lines or ["There is nothing to undo on this machine."])
    else:
        done = undo(project, number)
        show(
            as_json,
            {"undone": done.command, "files": sorted(done.before)},
            listing(f"Undid {done.command}", sorted(done.before)),
        )
