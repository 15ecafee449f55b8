"""What `harvest` prints."""

from collections import Counter

from tenure import limits
from tenure.cli.output import listing
from tenure.scaffold.harvest.chats import bytes_in
from tenure.scaffold.harvest.gather import Places
from tenure.scaffold.harvest.material import Material
from tenure.scaffold.harvest.notes import changed_on
from tenure.scaffold.harvest.plan import Fate, Step
from tenure.text.tokens import counted, one_line, tokens

LABELS: dict[Fate, str] = {
    "rule": "New rules, said in unrelated chats",
    "draft": "New drafts",
    "overflow": "No room in the inbox, so these wait on this machine",
    "known": "Already known",
    "revoked": "Left out, since they were revoked",
}


def reading_lines(places: Places, wants_chats: bool) -> list[str]:
    lines = []
    for folder, count in Counter(file.parent for file in places.memories).items():
        lines.append(f"Reading {counted(count, 'file')} of auto memory in {folder}.")
    if places.notes:
        lines.append(f"Reading {counted(len(places.notes), 'file')} of notes.")
    chats = [file for file in places.chats if changed_on(file) >= places.since]
    if wants_chats:
        size = bytes_in(chats) / limits.MB
        lines.append(f"Reading what you typed in {counted(len(chats), 'chat')} of this project ({size:,.1f} MB).")
    return lines


def sending(material: Material) -> str:
    """What a model would be given."""
    cost = sum(tokens(passage.text) for passage in material.passages)
    return f"{counted(len(material.passages), 'passage')} of your words (redacted, about {counted(cost, 'token')})"


def plan_lines(steps: list[Step]) -> list[str]:
    """Each lesson in full, since the user is to agree to its being committed."""
    lines = []
    for fate, label in LABELS.items():
        lines += listing(label, [_planned(step) for step in steps if step.fate == fate and step.is_new], most=None)
    return lines


def remarks(material: Material, was_read: bool) -> list[str]:
    lines = []
    if material.personal:
        lines.append(f"Left out, as being about you: {counted(material.personal, 'file')} of auto memory.")
    if material.passages and not was_read:
        origins = dict.fromkeys(passage.origin or "chats" for passage in material.passages)
        lines.append(f"For a model to read: {sending(material)}, from {one_line(', '.join(origins), 200)}.")
        lines.append("Nothing was sent. Choose the model with --agent, or with --prepare for your chat's own.")
    elif not material.notes and not material.passages:
        lines.append("Nothing new was found.")
    if material.waiting:
        lines.append(f"One brief has no room for {counted(material.waiting, 'more passage')}: run it again for them.")
    return lines


def result_lines(steps: list[Step]) -> list[str]:
    rules = [f"[{step.tag}]" for step in steps if step.fate == "rule"]
    drafts = [step for step in steps if step.fate == "draft"]
    waiting = [f"{step.entry.id} {one_line(step.entry.do, 110)}" for step in steps if step.fate == "overflow"]
    lines = listing("Made these rules", rules, most=None)
    lines += listing("These wait. To make one a rule, run: tenure promote ID", waiting, most=None)
    if drafts:
        lines.append("Drafts expire unless a chat confirms them. See them: tenure inbox. Keep one: tenure promote ID")
    if rules or drafts:
        added = f"{counted(len(rules), 'rule')} and {counted(len(drafts), 'draft')}"
        lines.append(f"Added {added}. To take them back, run: tenure undo")
    return lines


def data_of(steps: list[Step], material: Material, was_read: bool, applied: bool) -> dict[str, object]:
    return {
        "applied": applied,
        "lessons": [_fields(step, applied) for step in steps],
        "passages": len(material.passages),
        "sent": was_read,
        "waiting": material.waiting,
        "personal": material.personal,
    }


def _fields(step: Step, applied: bool) -> dict[str, object]:
    return {
        "fate": step.fate,
        "id": step.entry.id if applied else None,
        "tag": step.tag or None,
        "do": step.entry.do,
        "what": step.entry.what,
        "origin": step.origin,
    }


def _planned(step: Step) -> str:
    if step.tag:
        return f"[{step.tag}] {one_line(step.entry.do, 110)}"
    if step.fate in ("known", "revoked"):
        return f"{one_line(step.entry.do, 110)} ({step.origin})"
    lines = [f"{one_line(step.entry.do)} ({step.origin})", f"What: {step.entry.what}", *step.entry.cues.shown()]
    return "\n    ".join(lines)
