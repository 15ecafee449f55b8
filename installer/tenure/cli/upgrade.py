from dataclasses import asdict

import click

from tenure.cli import options
from tenure.cli.output import listing, show
from tenure.scaffold.upgrade import BESIDE, upgrade


@click.command()
@click.option("--dry-run", is_flag=True, help="Show the diff, and change nothing.")
@options.as_json
def command(dry_run: bool, as_json: bool) -> int:
    """Bring the vault to the installed template, keeping your edits.

    Example: tenure upgrade --dry-run
    """
    done = upgrade(options.current_project(), dry_run)
    lines = [
        *([done.diff] if dry_run and done.diff else []),
        *(f"Migrated to format {number}." for number in done.migrated),
        *listing("Would update" if dry_run else "Updated", done.updated, 100),
        *(f"{old} is now {new}." for old, new in done.renamed.items()),
        *(f"{path} is no longer in the template. You edited it, so it stays." for path in done.kept),
        *(
            f"Conflict: {path} stays as it is. Take what you want from {path}{BESIDE}, then delete that file."
            for path in done.conflicts
        ),
    ]
    show(as_json, asdict(done), lines or ["Already up to date."])
    return bool(done.conflicts)
