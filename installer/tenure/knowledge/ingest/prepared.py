"""`--prepare`, `--finish` and `--abort`: the chat's own model, or a person, is the agent."""

import json
import shutil
from dataclasses import asdict, dataclass

from tenure.editors.editor import BRIEF
from tenure.errors import TenureError
from tenure.knowledge.ingest.brief import write_brief
from tenure.knowledge.ingest.commit import EditedMeanwhile, accept
from tenure.knowledge.ingest.job import Job, new_job, source_warnings
from tenure.knowledge.ingest.outcome import Outcome
from tenure.knowledge.ingest.queue import queue, record
from tenure.knowledge.ingest.run import Order
from tenure.knowledge.ingest.stage import Stage
from tenure.vault import local
from tenure.vault.catalogue import load_catalogue
from tenure.vault.change import refuse_newer
from tenure.vault.locks import ingesting
from tenure.vault.project import Project

STAGE = f"{local.LOCAL}/stage"
RECORD = f"{local.STATE}/prepared.json"


@dataclass(frozen=True)
class Prepared:
    stage: str
    brief: str
    source: str
    card: str
    part: int
    parts: int
    warnings: list[str]


def prepare(project: Project, order: Order) -> Prepared | None:
    """Stage the next source, if there is one. An open stage is shown again, never wiped: it may hold work."""
    refuse_newer(project)
    with ingesting(project):
        if (project.root / RECORD).exists():
            return _show_again(project, order)
        catalogue = load_catalogue(project)
        waiting = queue(catalogue, order.vaults, order.only, order.force)
        if not waiting:
            return None
        source = waiting[0]
        try:
            job = new_job(catalogue, source, order.force)
        except TenureError:
            record(project, source, failed=True)
            raise
        stage = Stage(project, catalogue.vault_of(source), project.file(STAGE))
        stage.open(catalogue, job)
        write_brief(stage, catalogue, job, {})
        return _keep(stage, job)


def finish(project: Project) -> Outcome | Prepared:
    """Commit the stage or, for a long source, lay out its next part. A refusal leaves the stage open for repairs."""
    with ingesting(project):
        stage, job = _resume(project)
        try:
            result = accept(stage, load_catalogue(project), job)
        except EditedMeanwhile as error:
            fix = "Run tenure ingest --abort, then --prepare again."
            raise TenureError(error.code, error.cause, fix, path=error.path) from None
        if isinstance(result, Job):
            return _keep(stage, result)
        discard(project)
        record(project, job.source, failed=False)
        outcome = Outcome()
        outcome.add(job.source, result)
        return outcome.close(result.catalogue, (stage.vault,))


def discard(project: Project) -> bool:
    """Remove the stage, and say whether there was one."""
    was_open = (project.root / RECORD).exists()
    (project.root / RECORD).unlink(missing_ok=True)
    shutil.rmtree(project.file(STAGE), ignore_errors=True)
    return was_open


def _show_again(project: Project, order: Order) -> Prepared:
    stage, job = _resume(project)
    if order.only not in (None, job.source):
        fix = "Run: tenure ingest --finish (or --abort)"
        raise TenureError("already-prepared", f"{job.source} is already staged.", fix, path=job.source)
    return _shown(stage, job)


def _keep(stage: Stage, job: Job) -> Prepared:
    kept = {"vault": stage.vault.name, "job": asdict(job), "base": stage.base, "given": stage.given}
    local.replace(str(stage.project.root / RECORD), json.dumps(kept).encode())
    return _shown(stage, job)


def _resume(project: Project) -> tuple[Stage, Job]:
    try:
        kept = json.loads((project.root / RECORD).read_bytes())
        stage = Stage(project, project.vault(kept["vault"]), project.file(STAGE))
        stage.base = dict(kept["base"])
        stage.given = dict(kept["given"])
        return stage, Job(**kept["job"])
    except FileNotFoundError:
        raise TenureError("not-prepared", "No source is staged.", "Run: tenure ingest --prepare") from None
    except (ValueError, KeyError, TypeError):
        raise TenureError("not-prepared", f"{RECORD} is damaged.", "Run: tenure ingest --abort", path=RECORD) from None


def _shown(stage: Stage, job: Job) -> Prepared:
    return Prepared(
        stage=str(stage.folder),
        brief=str(stage.folder / BRIEF),
        source=job.source,
        card=job.card,
        part=job.part + 1,
        parts=len(job.parts),
        warnings=source_warnings(stage.project, job.source, job.text),
    )
