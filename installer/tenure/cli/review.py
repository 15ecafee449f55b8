import click

from tenure.cli import options
from tenure.cli.output import show
from tenure.lessons.review import review


@click.command()
@options.as_json
def command(as_json: bool) -> None:
    """List rules that are stale, doubled, ignored or ready for core.

    It changes nothing.

    Example: tenure review
    """
    suggestions, since = review(options.current_project())
    lines = [f"{one.kind} [{one.tag}]: {one.message}\n  → {one.action}" for one in suggestions] or [
        "No rule needs a look."
    ]
    basis = f"Counts are from this machine alone, since {since}" if since else "This machine has no counts yet"
    show(as_json, {"since": since, "suggestions": suggestions}, [*lines, f"{basis}; a colleague may use a rule daily."])
