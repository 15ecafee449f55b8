"""The pages and filed sources that a prompt is plainly about. On the hook's path."""

import sqlite3

from tenure.lessons.routing.matching import Match, ends_of
from tenure.lessons.routing.rank import FILLER, rarity
from tenure.search import terms
from tenure.search.pointing import point
from tenure.search.schema import RANKS
from tenure.search.watch import Watch
from tenure.text.languages import is_common
from tenure.text.words import humps, split

MOST_WORDS = 60  # of a prompt; no page holds half of a longer one
MOST_PAGES = 400  # a word that more pages hold says too little to be worth reading them
STRONG = 0.5  # the share of a prompt's weight that its best page must hold
LEAST_WEIGHT = 1.0  # and that page must hold more than one rare word's worth


def pointers(root: str, prompt: str) -> list[Match]:
    """Pages whose title or alias is in the prompt, and the page that holds most of it."""
    return point(root, lambda db, watch: _about(db, watch, prompt), ends_of(prompt), patient=True)


def _about(db: sqlite3.Connection, watch: Watch, prompt: str) -> dict[int, str]:
    reasons = _named(db, watch, ends_of(prompt))
    for row in _strong(db, watch, prompt[:5000]):
        reasons.setdefault(row, "most of your words")
    return reasons


def telling(text: str, languages: list[str]) -> list[str]:
    """A text's words and their camelCase parts, less those that are common in any of these languages."""
    words = dict.fromkeys(part.lower() for word in split(text) for part in (word, *humps(word)))
    return [word for word in words if word not in FILLER and not any(is_common(word, code) for code in languages)]


def _named(db: sqlite3.Connection, watch: Watch, prompt: str) -> dict[int, str]:
    """The pages with a whole name in the prompt, longest name first."""
    words = telling(prompt, watch.languages)[: MOST_WORDS * 3]
    spellings = [spelling for word in words for spelling in terms.spellings([word], watch.languages)]
    if not spellings:
        return {}
    said = " | ".join(f" {terms.indexed(prompt, code)} " for code in watch.languages)
    query = "select id, path, names from words(?) cross join files on id = words.rowid where not card limit ?"
    lengths = {}
    for row, path, names in db.execute(query, (f"names: ({' OR '.join(spellings)})", MOST_PAGES)):
        if watch.is_knowledge(path) and (length := _longest_name(names, said, watch.generic)):
            lengths[row] = length
    return dict.fromkeys(sorted(lengths, key=lambda row: -lengths[row]), "its name")


def _longest_name(names: str, said: str, generic: frozenset[str]) -> int:
    """How many words the longest of a page's names has, of those that are said. Zero if none is."""
    longest = 0
    for name in names.split("|"):
        whole = name.split()
        for run in (whole, [term for term in whole if term not in generic]):
            phrase = " ".join(run)
            if len(phrase.encode()) > 1 and not phrase.isdigit() and f" {phrase} " in said:
                longest = max(longest, len(run))
    return longest


def _strong(db: sqlite3.Connection, watch: Watch, prompt: str) -> list[int]:
    """The best page, if it holds enough of the prompt. Words are weighed by their rarity."""
    words = telling(prompt, watch.languages)
    if len(words) > MOST_WORDS:
        return []
    asked = []
    whole = 0.0
    held: dict[int, float] = {}
    for expression in dict.fromkeys(" OR ".join(terms.spellings([word], watch.languages)) for word in words):
        rows = db.execute("select rowid from words(?) limit ?", (expression, MOST_PAGES)).fetchall()
        if len(rows) < MOST_PAGES:
            asked.append(expression)
            weight = rarity(max(len(rows), 1), watch.total) / rarity(1, watch.total)
            whole += weight
            for (row,) in rows:
                held[row] = held.get(row, 0) + weight
    enough = [row for row, weight in held.items() if weight >= STRONG * whole and weight > LEAST_WEIGHT]
    return _best(db, watch, asked, enough)


def _best(db: sqlite3.Connection, watch: Watch, asked: list[str], rows: list[int]) -> list[int]:
    """The best of these rows, if any. Replaced sources are passed over, and so are merged cards: pages say the same."""
    if not rows:
        return []
    query = (
        f"select id, path from words(?) cross join files on id = words.rowid where +id in ({', '.join(map(str, rows))})"
        " and (not card or source != '') and raw not in (select older from versions)"
        f" order by {RANKS['words']}"
    )
    ranked = db.execute(query, (" OR ".join(asked),))
    return [row for row, path in ranked if watch.is_knowledge(path)][:1]
