from pathlib import Path

import click

from tenure.cli import options
from tenure.cli.output import show
from tenure.errors import WrongCall
from tenure.lessons.check import check


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path))
@click.option("--base", metavar="REF", help="Check all that was added since this branch was left.")
@click.option("--staged", is_flag=True, help="Check what is about to be committed.")
@options.as_json
def command(paths: tuple[Path, ...], base: str | None, staged: bool, as_json: bool) -> int:
    """Run the rules' checks on files, or on what git shows as changed.

    A line opts out by naming the rule's tag.

    Example: tenure check --base origin/main
    """
    if paths and (base or staged):
        raise WrongCall("Give paths, or --base or --staged, not both.")
    project = options.current_project()
    violations, warnings = check(project, [options.project_path(project, path) for path in paths], base, staged)
    lines = [f"{found.path}:{found.line}: [{found.tag}] {found.message}" for found in violations]
    show(as_json, {"violations": violations}, lines or ["No rule is broken."], warnings)
    return bool(violations)
