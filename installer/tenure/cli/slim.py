from dataclasses import asdict
from pathlib import Path

import click

from tenure.cli import options
from tenure.cli.output import consent, listing, show
from tenure.scaffold.slim.plan import Plan, commit, plan
from tenure.text.languages import language_name
from tenure.text.tokens import counted, one_line


@click.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--dry-run", is_flag=True, help="Show the plan, and change nothing.")
@options.yes
@options.as_json
def command(file: Path | None, dry_run: bool, yes: bool, as_json: bool) -> None:
    """Move a large instruction file's sections into routed pages.

    Without FILE it takes the largest file that every chat loads. No model is called and no line is lost.

    Example: tenure slim CLAUDE.md --dry-run
    """
    project = options.current_project()
    planned, change = plan(project, options.project_path(project, file) if file else None)
    if not as_json:
        show(False, {}, _lines(planned, language_name(project.language)))
    applied = bool(planned.sections) and not dry_run
    if applied:
        consent(yes)(f"Move {counted(len(planned.sections), 'section')} out of {planned.file}?")
        commit(change)
    show(as_json, asdict(planned) | {"applied": applied}, ["Done. To restore the file, run: tenure undo"] * applied)


def _lines(planned: Plan, language: str) -> list[str]:
    if not planned.sections:
        return [f"{planned.file} has nothing to move."]
    moves = planned.sections
    return [
        *listing(
            f"From {planned.file}",
            [f"{m.path} ({m.tokens} tokens) ← {one_line(', '.join(m.keywords + m.paths), 90)}" for m in moves],
            500,
        ),
        *listing("Must always hold, and stay in every chat", planned.always, 500),
        *listing("May need to hold always, but are over the budget and load only by trigger", planned.over_budget, 500),
        *listing(
            "Already elsewhere in the wiki, in whole or part",
            [f"{m.title}: {m.also_in}" for m in moves if m.also_in],
            500,
        ),
        *listing(
            f"Still need a keyword in {language}, in _routing.md", [m.path for m in moves if m.needs_keyword], 500
        ),
        f"Always on: about {planned.tokens_before:,} tokens before, {planned.tokens_after:,} after.",
    ]
