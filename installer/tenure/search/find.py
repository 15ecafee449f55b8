"""From a question to a short, well-described list of pages."""

import heapq
from dataclasses import dataclass

from tenure.errors import TenureError
from tenure.search import terms
from tenure.search.index import Entry, Index, with_index
from tenure.text.languages import is_common
from tenure.text.markdown import section
from tenure.text.tokens import one_line
from tenure.text.words import words
from tenure.vault import frontmatter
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


def search(
    project: Project, question: str, count: int = 8, vaults: tuple[str, ...] = (), raw: bool = False
) -> list[Hit]:
    return with_index(project, lambda index: hits(index, index.scores(question), question, count, vaults), raw)


def best(index: Index, scores: dict[int, float], count: int, vaults: tuple[str, ...] = ()) -> list[tuple[Entry, float]]:
    if vaults:
        names = [index.project.vault(name).name for name in vaults]
        allowed = {entry.id for name in names for entry in index.entries("vault = ?", name)}
        scores = {row: score for row, score in scores.items() if row in allowed}
    top = heapq.nlargest(count, scores, key=scores.__getitem__)
    return [(index.entries("id = ?", row)[0], scores[row] / (scores[top[0]] or 1)) for row in top]


def hits(index: Index, scores: dict[int, float], question: str, count: int, vaults: tuple[str, ...]) -> list[Hit]:
    found = []
    for entry, score in best(index, scores, count, vaults):
        line, snippet = _passage(index.project, entry, question)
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


def _passage(project: Project, entry: Entry, question: str) -> tuple[int, str]:
    """The line that holds most of the question's words, and the text from there."""
    try:
        path = entry.source or entry.path
        text = "" if (project.root / path).is_symlink() else project.read(path)
    except (TenureError, OSError):
        text = ""
    body = frontmatter.body_of(text)
    lines = body.split("\n")
    wanted = {terms.term(word, entry.language) for word in words(question[:2000]) if not is_common(word)}

    def matches(piece: str) -> int:
        return len(wanted.intersection(terms.indexed(piece, entry.language).split()))

    # The title is shown anyway, so it is the last resort; a match on the next line breaks ties.
    worth = [0.1 if line.startswith("# ") else matches(line) + 0.2 if line.strip() else 0 for line in lines] + [0]
    for number in section(body, CITATIONS):  # a quote may be outdated; the prose is not
        worth[number] /= 3
    number = max(range(len(lines)), key=lambda n: worth[n] + (worth[n + 1] / 100 if worth[n] else 0))
    line = lines[number]
    start = max(range(0, max(len(line) - SNIPPET // 2, 1), SNIPPET // 2), key=lambda n: matches(line[n : n + SNIPPET]))
    start = line.find(" ", start, start + 20) + 1 or start if start else 0
    snippet = one_line(("…" if start else "") + " ".join([line[start:], *lines[number + 1 : number + 8]]), SNIPPET)
    return text.count("\n") - body.count("\n") + number + 1, snippet
