from dataclasses import asdict

import click

from tenure.cli import options
from tenure.cli.output import listing, show
from tenure.scaffold.upgrade import BESIDE, Upgraded, upgrade


@click.command()
@click.option("--dry-run", is_flag=True, help="Show the diff, and change nothing.")
@options.as_json
def command(dry_run: bool, as_json: bool) -> int:
    """Bring the vault to the installed template, keeping your edits.

    Example: tenure upgrade --dry-run
    """
    done = upgrade(options.current_project(), dry_run)
    show(as_json, asdict(done), _lines(done, dry_run) or ["Already up to date."], verbatim=True)
    return bool(done.conflicts)


def _lines(done: Upgraded, dry_run: bool) -> list[str]:
    lines = []
    if dry_run and done.diff:
        lines.append(done.diff)
    for number in done.migrated:
        lines.append(f"Migrated to format {number}.")
    lines += listing("Would update" if dry_run else "Updated", done.updated, most=100)
    for old, new in done.renamed.items():
        lines.append(f"{old} is now {new}.")
    for path in done.kept:
        lines.append(f"{path} is no longer in the template. You edited it, so it stays.")
    guesses = [f"{path} ({code_page})" for path, code_page in done.guessed.items()]
    lines += listing("Save these as UTF-8, since the guess at their code page may have changed", guesses)
    for path in done.conflicts:
        lines.append(f"Conflict: {path} stays as it is. Take what you want from {path}{BESIDE}, then delete that file.")
    return lines
