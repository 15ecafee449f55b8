"""Quotes that tie a claim to a source, and contradictions between sources."""

import html
import re
from unicodedata import normalize

from tenure.text.markdown import BULLET, section, without_fences
from tenure.vault.links import MARKDOWN_LINK, WIKILINK, markdown_target, wiki_target

CITATIONS = ("citations", "цитаты")
CONTRADICTIONS = ("contradictions", "противоречия")
QUOTE = re.compile(r"""[\s:—–-]*["“„«「'‘](.+)["”“»」'’]""")
STATE = re.compile(r"[*_]*(?:(open|открыто)|resolved|решено|разрешено)\b[^:]{0,20}:[*_]*\s*", re.I)
IGNORED = str.maketrans("ё–—‑", "е---", "\"'“”„‘’«»「」*_`~\\\xad\u200b")
Citation = tuple[str, str, int]  # the card's link, the quote, the line
Contradiction = tuple[bool, str, int]  # whether it is open, its text, the line


def find_citations(body: str, offset: int = 0) -> tuple[Citation, ...]:
    """Each bullet that is a link and then a quote. Its heading does not matter, so any language will do."""
    if not re.search(r"""[\])][\s:—–-]{0,5}["“„«「'‘]""", body):
        return ()
    found = []
    for number, item in bullets(body):
        if link := WIKILINK.match(item):
            target = wiki_target(link[1])
        elif link := MARKDOWN_LINK.match(item):
            target = markdown_target(link[2])
        if link and target and (quote := QUOTE.match(item, link.end())):
            found.append((target, quote[1], offset + number + 1))
    return tuple(found)


def find_contradictions(body: str, offset: int = 0) -> tuple[Contradiction, ...]:
    if not re.search("ontradictions|ротиворечия|CONTRADICTIONS|ПРОТИВОРЕЧИЯ", body):
        return ()
    lines = section(body, CONTRADICTIONS)
    states = ((number, item, STATE.match(item)) for number, item in bullets(body) if number in lines)
    return tuple((bool(state[1]), item[state.end() :], offset + number + 1) for number, item, state in states if state)


def bullets(body: str) -> list[tuple[int, str]]:
    """Each list item with the line that it starts on, wrapped lines joined."""
    items: list[tuple[int, list[str]]] = []
    running = False
    for number, line in enumerate(without_fences(body).split("\n")):
        if bullet := BULLET.match(line):
            items.append((number, [line[bullet.end() :].rstrip()]))
            running = True
        elif running and line.strip() and line[0] in " \t":
            items[-1][1].append(line.strip())
        else:
            running = False
    return [(number, " ".join(parts)) for number, parts in items]


def comparable(text: str) -> str:
    """A text as quotes are compared: without spacing, quote marks and emphasis."""
    unquoted = re.sub(r"(?m)^[ \t]*>[ \t>]*", "", normalize("NFKC", text))
    # Two numbers stay two, so that a quote cannot start or end inside one.
    return "".join(re.sub(r"(?<=\d)\s+(?=\d)", "§", unquoted.translate(IGNORED)).split())


def searchable(source: str) -> str:
    """What a quote must occur in. A quote may give a link's words with or without its address."""
    shown = html.unescape(WIKILINK.sub(lambda link: link[1].rpartition("|")[2], MARKDOWN_LINK.sub(r"\1", source)))
    return comparable(source) + ("\n" + comparable(shown) if shown != source else "")


def occurs(quote: str, haystack: str) -> bool:
    needle = comparable(quote)
    at = haystack.find(needle) if len(needle) > 1 else -1
    while at >= 0 and any(
        haystack[edge - 1 : edge + 1].isdigit() for edge in (at, at + len(needle)) if 0 < edge < len(haystack)
    ):
        at = haystack.find(needle, at + 1)
    return at >= 0
