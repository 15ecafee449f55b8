import click

from tenure.cli import options
from tenure.cli.output import show
from tenure.lessons.revoke import restore


@click.command()
@click.argument("tag")
@options.as_json
def command(tag: str, as_json: bool) -> None:
    """Bring a revoked rule back, with its trigger.

    Example: tenure restore PG-STATEMENT-CACHE
    """
    tag, path = restore(options.current_project(), tag)
    show(as_json, {"tag": tag, "path": path}, [f"Restored [{tag}] → {path}"])
