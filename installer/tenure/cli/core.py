import click

from tenure.cli import options
from tenure.cli.output import consent, show
from tenure.lessons.critical import make_core


@click.command()
@click.argument("tag")
@options.yes
@options.as_json
def command(tag: str, yes: bool, as_json: bool) -> None:
    """Write a rule under Critical Rules, for every chat. Needs the user's yes.

    Example: tenure core PG-STATEMENT-CACHE
    """
    rule, warnings = make_core(options.current_project(), tag, consent(yes))
    show(
        as_json,
        {"tag": rule.tag, "path": rule.path},
        [f"[{rule.tag}] is core: it stands under Critical Rules in AGENTS.md."],
        warnings,
    )
