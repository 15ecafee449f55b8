import click

from tenure.cli import options
from tenure.cli.output import listing, show
from tenure.scaffold.uninstall import uninstall


@click.command()
@click.option("-y", "--yes", is_flag=True, hidden=True, expose_value=False)  # nothing is lost, so nothing is asked
@options.as_json
def command(as_json: bool) -> None:
    """Remove our skills, hooks and blocks, and leave the knowledge.

    Example: tenure uninstall
    """
    changed, notes = uninstall(options.current_project())
    stays = "The sources, the wiki, the inbox, SCHEMA.md and .tenure/config.yml stay. To come back, run: tenure init"
    show(as_json, {"changed": changed, "notes": notes}, [*listing("Removed or restored", changed, 100), *notes, stays])
