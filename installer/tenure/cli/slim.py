from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

from tenure.cli import agent_options, options
from tenure.cli.agent_options import AgentChoice
from tenure.cli.output import consent, listing, progress, show
from tenure.editors.headless import ask
from tenure.lessons.store.cues import Cues
from tenure.scaffold.slim.fates import Fate
from tenure.scaffold.slim.job import Job, new_job, resumed, with_kept
from tenure.scaffold.slim.pages import Move
from tenure.scaffold.slim.plan import Plan, commit, plan
from tenure.scaffold.slim.question import fates_in, write_brief
from tenure.text.languages import language_name
from tenure.text.tokens import counted


@click.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--keep", multiple=True, metavar="HEADING", help="Leave this section in the file. May be repeated.")
@click.option("--dry-run", is_flag=True, help="Show the plan, and change nothing.")
@agent_options.choice(default="none")
@agent_options.prepare
@agent_options.finish
@options.yes
@options.as_json
def command(
    file: Path | None,
    keep: tuple[str, ...],
    dry_run: bool,
    choice: AgentChoice,
    prepare: bool,
    finish: bool,
    yes: bool,
    as_json: bool,
) -> None:
    """Move what only some tasks need out of an instruction file, into rules and routed pages.

    Without FILE it takes the largest file that every chat loads. No line is lost. No model is called unless you name
    an agent, which then sorts the sections.

    Example: tenure slim CLAUDE.md --keep Architecture --dry-run
    """
    agent_options.refuse_several(choice, prepare, finish)
    project = options.current_project()
    name = options.project_path(project, file) if file else None
    if finish:
        job = resumed(project, name)
        answered = ask.prepared_answer(project, "slim", partial(fates_in, job))
        fates = with_kept(job, keep, answered)
    else:
        job = new_job(project, name, keep)
        if prepare and job.open:
            prepared = ask.prepare(project, "slim", write_brief(job), job.notes)
            show(as_json, asdict(prepared), agent_options.prepared_lines(prepared, "slim"))
            return
        fates = _sort_sections(job, choice)
    planned = plan(job, fates)
    if not as_json:
        show(False, {}, _lines(planned, language_name(project.language)), planned.warnings)
    if dry_run or not planned.sections:
        show(as_json, asdict(planned) | {"applied": False}, [])
        return
    consent(yes)(planned.question)
    commit(job.change)
    ask.discard(project, "slim")
    show(as_json, asdict(planned) | {"applied": True}, ["Done. To restore the file, run: tenure undo"])


def _sort_sections(job: Job, choice: AgentChoice) -> list[Fate]:
    agent = choice.agent() if choice.is_made else None
    if not agent or not job.open:
        return job.sorted_by_code()
    progress(f"Asking the agent to sort {counted(len(job.open), 'section')} of {job.source.name}.")
    return ask.ask(job.change.project, agent, write_brief(job), partial(fates_in, job))


def _lines(planned: Plan, language: str) -> list[str]:
    moves = planned.sections
    kept = [f"line {one.line}, {one.title} ({counted(one.tokens, 'token')}): {one.why}" for one in planned.kept]
    doubled = [f"{move.title}: {move.also_in}" for move in moves if move.also_in]
    foreign = [move.path for move in moves if move.needs_keyword]
    lists = {
        f"Stay in {planned.file}": kept,
        "Become rules": [line for move in moves if move.tag for line in _move_lines(move)],
        "Become pages": [line for move in moves if not move.tag for line in _move_lines(move)],
        "Already elsewhere in the wiki, in whole or part": doubled,
        f"Still need a keyword in {language}, in _routing.md": foreign,
    }
    lines = []
    for label, items in lists.items():
        lines += listing(label, items, most=None)
    return lines + _closing(planned)


def _move_lines(move: Move) -> list[str]:
    place = f"[{move.tag}]" if move.tag else move.path
    origin = ", ".join(map(str, move.lines))
    lines = [f"line {origin}, {move.title} ({counted(move.tokens, 'token')}) → {place}"]
    cues = Cues(when=move.when, keywords=tuple(move.keywords), paths=tuple(move.paths), commands=tuple(move.commands))
    return lines + [f"  {line}" for line in cues.shown()]


def _closing(planned: Plan) -> list[str]:
    if not planned.sections:
        return [f"{planned.file} has nothing to move."]
    lines = [f"Always on: about {planned.tokens_before:,} tokens before, {planned.tokens_after:,} after."]
    if planned.scope:
        lines = [f"For {', '.join(planned.scope)}: about {planned.tokens_saved:,} tokens fewer."]
    if planned.saves_little:
        lines.append(f"That saves little, as hooks bring some of it back. {planned.file} may be best left as it is.")
    return lines
