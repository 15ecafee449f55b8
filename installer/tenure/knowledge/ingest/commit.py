"""From an agent's stage into the vault: checked, merged with what the user did meanwhile, and committed whole."""

from dataclasses import dataclass, replace

from tenure.errors import TenureError
from tenure.knowledge.ingest.brief import write_brief
from tenure.knowledge.ingest.check import check, untouched_card
from tenure.knowledge.ingest.job import Job
from tenure.knowledge.ingest.stage import Stage
from tenure.knowledge.ingest.summary import Summary
from tenure.text.clock import today
from tenure.text.merge import merge
from tenure.vault import cards, frontmatter, indexes
from tenure.vault.catalogue import Catalogue, load_catalogue
from tenure.vault.change import Change, changing
from tenure.vault.integrity import filed_reading, hashes, is_intact
from tenure.vault.page import Page, parse_page
from tenure.vault.project import relative


class Refused(TenureError):
    def __init__(self, source: str, faults: list[str]) -> None:
        first, *others = faults
        cause = f"the merge was refused: {first}"
        if others:
            cause += f" (and {len(others)} more)"
        super().__init__("refused", cause, path=source)
        self.source = source
        self.faults = faults


class EditedMeanwhile(TenureError):
    """The user edited the same lines as the agent. Their edit stays, and the source must be staged again."""

    def __init__(self, cause: str, path: str) -> None:
        super().__init__("changed", cause, "Run tenure ingest again.", path=path)


@dataclass(frozen=True)
class Landed:
    created: list[str]
    updated: list[str]
    catalogue: Catalogue
    summary: Summary

    @property
    def is_card_only(self) -> bool:
        return len(self.created) + len(self.updated) == 1


def accept(stage: Stage, catalogue: Catalogue, job: Job) -> Job | Landed:
    """Take the agent's work. After the last part of a source it lands; after another, the next part is laid out."""
    edits, faults = stage.collect(job)
    card = edits.get(job.card, job.card_text)
    faults += untouched_card(stage, job, card)
    edits[job.card] = _with_our_fields(stage, job, card)
    with changing(stage.project, "ingest") as change:
        catalogue = load_catalogue(stage.project, catalogue)
        after = catalogue.with_files(edits)
        verdict = check(stage, after, job, edits)
        faults += verdict.faults
        if faults:
            raise Refused(job.source, faults)
        if job.is_last:
            created = sorted(path for path in edits if not change.exists(path))
            updated = sorted(edits.keys() - created)
            _land(change, stage, after, job, edits)
            change.log(stage.vault, "ingest", job.source, _log_detail(created, updated))
            return Landed(created, updated, catalogue, verdict.summary)
    job = replace(job, part=job.part + 1, card_text=card)
    stage.give(job.source, job.part_text)
    write_brief(stage, catalogue, job, edits)
    return job


def _land(change: Change, stage: Stage, after: Catalogue, job: Job, edits: dict[str, str]) -> None:
    if change.read(job.source) != job.text:
        raise EditedMeanwhile(f"{job.source} changed while the agent worked.", job.source)
    edits[job.card] += _notes_on_card(stage, job, edits[job.card])
    merged = {path: _merged(change, stage, path, text) for path, text in edits.items()}
    if merged != edits:
        after = after.with_files(merged)
    for path, text in merged.items():
        page = after.pages[path]
        text = _without_agents_flag(stage, page, text)
        text = indexes.recounted(after, page, text)
        change.write(path, frontmatter.set_fields(text, updated=today()))
    indexes.refresh(change, after, stage.vault)


def _merged(change: Change, stage: Stage, path: str, text: str) -> str:
    """The agent's text with what the user did to the page meanwhile."""
    merged = merge(stage.base.get(path, ""), change.read(path), text)
    was_deleted = path in stage.base and not change.exists(path)
    if was_deleted or merged is None:
        raise EditedMeanwhile(f"{path} was edited while the agent worked.", path)
    return merged


def _log_detail(created: list[str], updated: list[str]) -> str:
    details = []
    if created:
        details.append(f"created {', '.join(created)}")
    if updated:
        details.append(f"updated {', '.join(updated)}")
    return "; ".join(details)


def _notes_on_card(stage: Stage, job: Job, card: str) -> str:
    """The lines that a person wrote on the filed card, and that went when the agent replaced its body."""
    base = stage.base.get(job.card, "")
    filed = parse_page(job.card, base, links=False)
    if filed.status != "filed" or not is_intact(stage.project, filed, job.source, job.text):
        return ""
    text = filed_reading(stage.project, filed, job.source) or job.text
    ours = [cards.filed_card(language, stage.vault, job.source, text) for language in cards.OUTLINE]
    accounted_for = "".join([*ours, card])
    lines = frontmatter.body_of(base).split("\n")
    notes = [line for line in lines if line not in accounted_for and not line.startswith("# ")]
    if not notes:
        return ""
    return "\n".join(["", *notes, ""])


def _without_agents_flag(stage: Stage, page: Page, text: str) -> str:
    """The text with `contested` as it was, unless the page lists contradictions: code keeps that field."""
    old = parse_page(page.path, stage.base.get(page.path, ""), links=False)
    if page.contradictions or page.flagged == old.flagged:
        return text
    return frontmatter.set_fields(text, contested=old.flagged or None)


def _with_our_fields(stage: Stage, job: Job, card: str) -> str:
    prepared = frontmatter.parse(job.card_text)
    if not frontmatter.parse(card).fields:  # the agent wrote only a body
        header = job.card_text.removesuffix(prepared.body)
        card = header + card
    card = cards.without_filed_note(card)
    provenance = {key: prepared.get(key) or None for key in cards.PROVENANCE}
    return frontmatter.set_fields(
        card,
        type="source",
        resource=relative(job.source, stage.vault.home),
        **hashes(job.text),
        **provenance,
        status="merged",
    )
