"""The question for a model, and the check of its answer: every lesson must quote the passages that say it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from tenure.editors.headless.ask import BadAnswer
from tenure.errors import TenureError
from tenure.lessons import draft
from tenure.lessons.alike import wording
from tenure.lessons.store.cues import Cues
from tenure.lessons.store.entry import USUAL_KIND, Entry
from tenure.lessons.store.lessons import Lessons
from tenure.lessons.store.overflow import load_overflow
from tenure.scaffold.harvest.material import Material, Passage
from tenure.text.languages import language_name
from tenure.text.prompts import prompt
from tenure.text.tokens import one_line
from tenure.text.words import words
from tenure.vault import yamltext
from tenure.vault.project import Project

MOST_KNOWN = 200
FEWEST_QUOTED = 3  # words
MOST_FAULTS = 10


@dataclass(frozen=True)
class Worded:
    """A lesson as the model gave it, with the passages in place of its quotes."""

    entry: Entry | None  # None where it is the same as a known lesson
    same_as: str
    passages: list[Passage]


def known_lessons(lessons: Lessons, material: Material) -> dict[str, str]:
    """The advice that a model need not word again, by its label: a note's key, a draft's id or a rule's tag."""
    known = {note.key: note.do for note in material.notes}
    known |= {entry.id: entry.do for entry in lessons.drafts + load_overflow(lessons)}
    return known | {rule.tag: rule.text for rule in lessons.rules.active_or_revoked}


def write_brief(lessons: Lessons, material: Material) -> str:
    known = list(known_lessons(lessons, material).items())[:MOST_KNOWN]
    listed = [f"- {label}: {one_line(advice, 200)}" for label, advice in known]
    chats: dict[str, int] = {}
    passages = []
    for label, passage in _labelled(material).items():
        origin = f"notes in {one_line(passage.origin)}"
        if passage.chats:
            origin = f"chat {chats.setdefault(passage.chats[0], len(chats) + 1)}, {passage.date}"
        passages.append(f"- {label} ({origin}): {one_line(passage.text)}")
    return prompt(
        __file__,
        "brief.md",
        language=language_name(lessons.project.language),
        known="\n".join(listed) or "None.",
        passages="\n".join(passages),
    )


def checked(lessons: Lessons, material: Material, answer: dict[str, Any]) -> list[Worded]:
    """The lessons in an answer. All its faults are told at once, since an isolated agent has only one more try."""
    given = answer.get("lessons")
    if not isinstance(given, list):
        raise BadAnswer('The answer has no list called "lessons".')
    known = known_lessons(lessons, material)
    passages = _labelled(material)
    found = []
    faults = []
    for number, fields in enumerate(given, 1):
        try:
            found.append(_worded(lessons.project, yamltext.lowered(fields), passages, known))
        except TenureError as error:
            faults.append(f"Lesson {number}: {error.cause}")
    if faults:
        raise BadAnswer(" ".join(faults[:MOST_FAULTS]))
    return found


def _labelled(material: Material) -> dict[str, Passage]:
    return {f"p{number}": passage for number, passage in enumerate(material.passages, 1)}


def _worded(project: Project, fields: dict[str, Any], passages: dict[str, Passage], known: Iterable[str]) -> Worded:
    quotes = fields.get("quotes")
    if not quotes or not isinstance(quotes, list):
        raise BadAnswer('it has no "quotes".')
    quoted = [_quoted(yamltext.lowered(quote), passages) for quote in quotes]
    same_as = yamltext.string(fields.get("same_as"))
    if not same_as:
        return Worded(_entry(project, fields, quoted), "", quoted)
    if same_as not in known:
        raise BadAnswer(f"no known lesson is labelled {one_line(same_as, 40)}.")
    return Worded(None, same_as, quoted)


def _quoted(fields: dict[str, Any], passages: dict[str, Passage]) -> Passage:
    label = yamltext.string(fields.get("passage")).lower()
    if label not in passages:
        raise BadAnswer(f'a quote must name a passage such as "p1", not "{one_line(label, 40)}".')
    quote = _spelled(yamltext.string(fields.get("quote")))
    passage = _spelled(passages[label].text)
    if quote not in passage:
        raise BadAnswer(f"its quote is not in {label}, word for word.")
    if len(words(quote)) < min(FEWEST_QUOTED, len(words(passage))):
        raise BadAnswer(f"its quote from {label} is under {FEWEST_QUOTED} words.")
    return passages[label]


def _spelled(text: str) -> str:
    return wording(text.replace("’", "'"))


def _entry(project: Project, fields: dict[str, Any], quoted: list[Passage]) -> Entry:
    """The draft that the model worded. Whatever else it gave, such as a check or a command, is not read."""
    given = Cues.from_fields(fields)
    # Cleaned here first, so that a fault names the answer's field and not an option of `learn`.
    name = draft.optional(yamltext.string(fields.get("name")), '"name"')
    why = draft.optional(yamltext.string(fields.get("why")), '"why"')
    do = draft.cleaned(yamltext.string(fields.get("do")), '"do"')
    when = draft.optional(given.when, '"when"')
    cues = draft.new_cues(project, when=when, keywords=given.keywords, commands=(), paths=given.paths)
    if draft.newer_cues(project, cues):
        cues = replace(cues, when="")
    kind, said = "correction", "The user said so in a past chat."
    if not any(passage.chats for passage in quoted):
        kind, said = USUAL_KIND, f"Noted in {quoted[0].origin}."
    return draft.new_entry(kind=kind, name=name, topic="", what=why or said, do=do, cues=cues, checks=(), chat="")
