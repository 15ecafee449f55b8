"""From a question to a short, well-described list of pages."""

import heapq
from dataclasses import dataclass

from tenure.errors import TenureError
from tenure.search import terms
from tenure.search.index import Entry, Index, with_index
from tenure.search.rank import Ranker
from tenure.text.languages import is_common
from tenure.text.markdown import section
from tenure.text.tokens import one_line
from tenure.text.words import words
from tenure.vault import frontmatter, personal
from tenure.vault.citations import CITATIONS
from tenure.vault.project import Project, under

SNIPPET = 240


@dataclass(frozen=True)
class Hit:
    docid: str
    path: str
    vault: str
    title: str
    score: float  # the best hit has 1
    line: int
    snippet: str
    context: str
    contested: bool
    merged: bool
    source: str | None  # of a card that is only filed: the raw file, and the line in it, that the snippet is from
    source_line: int | None


@dataclass(frozen=True)
class Found:
    hits: list[Hit]
    mode: str  # as it turned out: lex, vec, hybrid or qmd
    warnings: list[str]


def search(project: Project, question: str, count: int, vaults: tuple[str, ...], mode: str | None, raw: bool) -> Found:
    def work(index: Index) -> Found:
        warnings = []
        if personal.uses_qmd() and not raw:
            from tenure.search import qmd

            try:
                if scores := qmd.scores(index, question, count, vaults, mode):
                    return Found(hits(index, scores, {}, question, count, vaults), "qmd", [])
                # `qmd search` wants every word to match, so it seldom answers a whole question.
                warnings.append("QMD found nothing, so these hits are Tenure's own.")
            except TenureError as error:
                warnings.append(f"These hits are Tenure's own: {error.message}")
        ranker = Ranker(index, mode)
        found = hits(index, ranker.scores(question), ranker.lines, question, count, vaults)
        return Found(found, ranker.mode or "lex", warnings + ranker.warnings)

    return with_index(project, work, raw)


def best(index: Index, scores: dict[int, float], count: int, vaults: tuple[str, ...] = ()) -> list[tuple[Entry, float]]:
    if vaults:
        names = [index.project.vault(name).name for name in vaults]
        allowed = {entry.id for name in names for entry in index.entries("vault = ?", name)}
        scores = {row: score for row, score in scores.items() if row in allowed}
    top = heapq.nlargest(count, scores, key=scores.__getitem__)
    return [(index.entries("id = ?", row)[0], scores[row] / (scores[top[0]] or 1)) for row in top]


def hits(
    index: Index, scores: dict[int, float], near: dict[int, int], question: str, count: int, vaults: tuple[str, ...]
) -> list[Hit]:
    found = []
    for entry, score in best(index, scores, count, vaults):
        line, snippet = _passage(index.text_of(entry), entry, question, near.get(entry.id))
        found.append(
            Hit(
                index.docid(entry.sha),
                entry.path,
                entry.vault,
                entry.title,
                round(score, 4),
                1 if entry.source else line,
                snippet,
                _context(index.project, entry),
                bool(entry.contested),
                not entry.source,
                entry.source or None,
                line if entry.source else None,
            )
        )
    return found


def _context(project: Project, entry: Entry) -> str:
    """Every description above a page, outermost first, then its own."""
    above = [about for folder, about in sorted(project.descriptions.items()) if under(entry.path, folder)]
    return "\n".join(filter(None, [*above, entry.description]))


def _passage(text: str, entry: Entry, question: str, near: int | None) -> tuple[int, str]:
    """The line that holds most of the question's words, or else the nearest section's, and the text from there."""
    body = frontmatter.body_of(text)
    lines = body.split("\n")
    wanted = {terms.term(word, entry.language) for word in words(question[:2000]) if not is_common(word)}

    def matches(piece: str) -> int:
        return len(wanted.intersection(terms.indexed(piece, entry.language).split()))

    # The title is shown anyway, so it is the last resort; a match on the next line breaks ties.
    worth = [0.1 if line.startswith("# ") else matches(line) + 0.2 if line.strip() else 0 for line in lines] + [0]
    for number in section(body, CITATIONS):  # a quote may be outdated; the prose is not
        worth[number] /= 3
    offset = text.count("\n") - body.count("\n")
    if near and max(worth) < 1:
        worth = [value * (number >= near - offset - 1) for number, value in enumerate(worth)]
    number = max(range(len(lines)), key=lambda n: worth[n] + (worth[n + 1] / 100 if worth[n] else 0))
    line = lines[number]
    start = max(range(0, max(len(line) - SNIPPET // 2, 1), SNIPPET // 2), key=lambda n: matches(line[n : n + SNIPPET]))
    start = line.find(" ", start, start + 20) + 1 or start if start else 0
    snippet = one_line(("…" if start else "") + " ".join([line[start:], *lines[number + 1 : number + 8]]), SNIPPET)
    return offset + number + 1, snippet
