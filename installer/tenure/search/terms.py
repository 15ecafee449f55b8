"""What the index holds for a text, and what a question asks of it."""

import re
from functools import cache
from itertools import pairwise
from unicodedata import combining, normalize

from tenure import limits
from tenure.text.languages import detect, is_common
from tenure.text.words import humps, is_cjk, split, stem, words

# Beside a word's own weight of 1:
PAIR = 0.2  # two neighbours of the question, in that order
PREFIX = 0.4  # words that start alike, for what a stemmer misses
PREFIX_LETTERS = 5


class _Terms(dict[str, str]):
    """Each word's terms in one language, worked out once."""

    def __init__(self, language: str) -> None:
        self.language = language

    def __missing__(self, word: str) -> str:
        parts = humps(word)
        self[word] = " ".join(term(part.lower(), self.language) for part in ([word, *parts] if parts[1:] else parts))
        return self[word]


_terms = cache(_Terms)


def term(word: str, language: str) -> str:
    """A stem without accents, which people often leave out."""
    root = stem(word, language)
    if root.isascii() or root[0] >= "\u0370":
        return root
    return "".join(letter for letter in normalize("NFD", root.replace("ı", "i")) if not combining(letter)) or root


def language_of(text: str, default: str) -> str:
    return detect(words(text[:2000])) or default


def indexed(text: str, language: str) -> str:
    return " ".join(map(_terms(language).__getitem__, split(text)))


def asked(question: str, languages: list[str]) -> dict[str, float]:
    """FTS5 expressions with their weights. Terms hold no quote marks, so no question is a syntax error."""
    cased = split(question[:20_000])[: limits.QUERY_WORDS]
    every = [word.lower() for word in cased]
    spoken = detect(every)
    spoken = spoken if spoken in languages else "en"
    # A short word in capitals is a name: IT, US, WHO.
    telling = {w.lower() for w in cased if not is_common(w.lower(), spoken) or (w.isupper() and w[1:])} or set(every)

    def phrase(*run: str) -> str:
        return " OR ".join(sorted({'"' + " ".join(term(word, code) for word in run) + '"' for code in languages}))

    weights = {phrase(word): 1.0 for word in every if word in telling}
    for first, second in pairwise(every):
        if first in telling and second in telling:
            weights.setdefault(phrase(first, second), 0.6 if is_cjk(first[0]) and is_cjk(second[0]) else PAIR)
    for name in re.findall(r"(?<!\w)\w+(?:[_./:-]+\w+)+", question[:2000]):  # T_BI_CAT_MODELING, 10.12.0.0/16
        if len(run := words(name)) > 2 or (run and "_" in name):
            weights[phrase(*run)] = 1.0
    for word in cased:
        if word.lower() in telling:
            for part in humps(word):
                weights.setdefault(phrase(part.lower()), PREFIX)
            if len(word) >= PREFIX_LETTERS and word.isalpha():
                weights.setdefault(f'"{term(word.lower(), spoken)[:PREFIX_LETTERS]}"*', PREFIX)
    return weights
