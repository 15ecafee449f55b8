import click

from tenure.cli import options
from tenure.cli.output import consent, show
from tenure.lessons.draft import cleaned
from tenure.lessons.revoke import revoke


@click.command()
@click.argument("tag")
@click.option("--reason", default="", metavar="R", help="Why, for the log.")
@options.yes
@options.as_json
def command(tag: str, reason: str, yes: bool, as_json: bool) -> None:
    """Take a rule out of the wiki, routing and L0, and keep it aside.

    Example: tenure revoke PG-STATEMENT-CACHE --reason "We left pgbouncer."
    """
    why = cleaned(reason.strip() or "no reason given", "--reason")
    rule, path, warnings = revoke(options.current_project(), tag, why, consent(yes))
    line = f"Revoked [{rule.tag}]; it is kept in {path}. To bring it back: tenure restore {rule.tag}"
    show(as_json, {"tag": rule.tag, "path": path}, [line], warnings)
