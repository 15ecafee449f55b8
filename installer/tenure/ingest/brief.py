"""The brief: the rules, and the pages that the agent should merge into and not duplicate."""

from collections import Counter

from tenure.ingest.job import Job
from tenure.ingest.stage import BRIEF, Stage
from tenure.search.find import best
from tenure.search.index import Entry, Index, with_index
from tenure.text.languages import NAMES, detect, is_common
from tenure.text.markdown import headings, plain
from tenure.text.prompts import prompt
from tenure.text.tokens import one_line, tokens
from tenure.text.words import is_cjk, words
from tenure.vault import frontmatter
from tenure.vault.catalogue import Catalogue
from tenure.vault.indexes import FOLDERS
from tenure.vault.project import KNOWLEDGE, join, relative

RELATED = 12
RELATED_TOKENS = 1200


def write_brief(stage: Stage, catalogue: Catalogue, job: Job, written: dict[str, str]) -> None:
    """`written` is what earlier parts of this source have changed."""
    vault, language = stage.vault, stage.project.language
    lines = [_related(stage, catalogue, entry) for entry in _search(stage, catalogue, job)]
    lines = [f"- `{stage.shown(path)}`: written for an earlier part" for path in written if path != job.card] + lines
    while tokens("\n".join(lines)) > RELATED_TOKENS:
        lines.pop()
    brief = prompt(
        __file__,
        "brief.md",
        source=stage.shown(job.source),
        part=f" (part {job.part + 1} of {len(job.parts)} of a long source)" if len(job.parts) > 1 else "",
        language=NAMES.get(language, language),
        card=stage.shown(job.card),
        card_task="Add what this part says to its summary."
        if job.part
        else "Replace its body with a title and a summary of a few sentences.",
        link=relative(job.card, vault.wiki).removesuffix(".md"),
        overview=stage.shown(vault.page("overview.md")),
        folders="\n".join(_folder(stage, name) for name in vault.writable[:20] if name != "sources"),
        notes=_notes(stage, catalogue, job),
        related="\n".join(lines) or "None yet.",
    )
    stage.give(join(vault.home, BRIEF), brief)


def write_repair(stage: Stage, faults: list[str]) -> None:
    path = join(stage.vault.home, BRIEF)
    brief = stage.given[path]
    listed = "\n".join(f"- {one_line(fault, 400)}" for fault in faults[:20])
    stage.give(path, prompt(__file__, "repair.md", faults=listed, brief=brief[brief.index("# Merge one source") :]))


def _search(stage: Stage, catalogue: Catalogue, job: Job) -> list[Entry]:
    body = frontmatter.body_of(job.parts[job.part])
    every = words(body)
    language = detect(every)
    telling = [word for word in every if (len(word) > 2 or is_cjk(word[0])) and not is_common(word, language)]
    outline = " ".join(heading.text for heading in headings(body)[:1])
    question = " ".join([outline, *(word for word, _ in Counter(telling).most_common(20))])

    def related(index: Index) -> list[Entry]:
        cards = {entry.id for entry in index.entries("source != ''")}  # filed cards are no one's to edit
        scores = {row: score for row, score in index.scores(question).items() if row not in cards}
        found = [entry for entry, score in best(index, scores, RELATED * 4) if entry.path != job.card and score > 0.15]
        found = [entry for entry in found if entry.path in catalogue.pages]
        pages = [entry for entry in found if not catalogue.pages[entry.path].is_card]
        return [*pages[: RELATED - 2], *(entry for entry in found if entry not in pages)][
            : min(RELATED, len(pages) + 2)
        ]

    return with_index(stage.project, related, stamps=catalogue.stamps)


def _related(stage: Stage, catalogue: Catalogue, entry: Entry) -> str:
    about = plain(f"{entry.title}. {entry.description}", 200)
    link = f"[[{catalogue.link_name(entry.path, stage.vault).removesuffix('.md')}]]"
    if catalogue.pages[entry.path].is_card:
        return f"- {link} (another source's card, to link only): {about}"
    if entry.path in stage.base:
        return f"- `{stage.shown(entry.path)}`: {about}"
    opening = plain(frontmatter.body_of(stage.project.read(entry.path))[:2000].replace("#", ""), 350)
    return f"- {link} (read-only, not in this folder): {about} It begins: {opening}"


def _folder(stage: Stage, name: str) -> str:
    shown = stage.shown(stage.vault.page(name)) or "."
    if name in KNOWLEDGE:
        return f"- `{shown}/`, `type: {KNOWLEDGE[name]}`: {FOLDERS[name]}"
    return f"- `{shown}/`: use the `type` that its pages have"


def _notes(stage: Stage, catalogue: Catalogue, job: Job) -> str:
    notes = []
    card = catalogue.pages.get(job.card)
    if card and (older := catalogue.cards.get(join(stage.vault.home, card.supersedes))):
        link = catalogue.link_name(older.path, stage.vault).removesuffix(".md")
        notes.append(f"This source is a newer version of [[{link}]], and replaces it where they differ.")
    if job.force:
        notes.append("This source may have been merged before. You may correct or replace its own citations.")
    return "".join(f"\n{note}\n" for note in notes)
