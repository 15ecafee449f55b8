"""What the catalogue knows of one page."""

import hashlib
import re
from typing import Any, NamedTuple

from tenure.text.markdown import headings, without_fences
from tenure.text.tokens import one_line
from tenure.vault import frontmatter, yamltext
from tenure.vault.citations import Citation, Contradiction, find_citations, find_contradictions
from tenure.vault.links import Link, find_links

SOURCE_FIELDS = ("resource", "source_file", "source_path", "raw", "raw_file", "source", "sources")
MARKER = re.compile(r"^(?:<{7}|>{7})(?: .*)?$", re.M)


class Page(NamedTuple):
    """A tuple, since ten thousand of them are cached and loaded by every command."""

    path: str
    title: str
    type: str = ""
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    description: str = ""
    sources: tuple[str, ...] = ()  # as its fields name them, `resource` first
    status: str = ""
    sha256: str = ""
    origin: str = ""
    supersedes: str = ""
    source_count: str = ""
    flagged: bool = False  # the `contested` field
    links: tuple[Link, ...] = ()
    citations: tuple[Citation, ...] = ()
    contradictions: tuple[Contradiction, ...] = ()
    problem: str = ""
    problem_line: int = 1
    marker_line: int = 0  # of a git conflict marker

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2][:-3]

    @property
    def is_card(self) -> bool:
        if self.type in ("", "summary"):
            return "/sources/" in "/" + self.path or (self.type == "summary" and bool(self.sources))
        return self.type in ("source", "source-summary", "source_summary")

    @property
    def contested(self) -> bool:
        """The entries decide; the field speaks only for a page that has none."""
        return any(is_open for is_open, _, _ in self.contradictions) if self.contradictions else self.flagged


def parse_page(path: str, text: str, links: bool = True) -> Page:
    document = frontmatter.parse(text)
    fields, body, offset = document.fields, document.body, document.offset
    header = text[: len(text) - len(body)]
    citations = find_citations(body, offset) if links else ()
    # A link inside a quote is the source's, not this page's.
    cited = {line: target for target, _, line in citations}
    found = [link for link in find_links(body, offset) if cited.get(link[1], link[0]) == link[0]] if links else []
    return Page(
        path,
        title_of(path, document),
        document.get("type").lower(),
        tuple(yamltext.strings(fields.get("aliases") or fields.get("alias"))),
        tuple(yamltext.strings(fields.get("tags"))),
        one_line(document.get("description") or document.get("summary")),
        tuple(name for key in SOURCE_FIELDS for name in _source_names(fields.get(key))),
        document.get("status").lower(),
        document.get("sha256"),
        document.get("origin"),
        document.get("supersedes"),
        document.get("source_count"),
        document.get("contested").lower() in ("true", "yes"),
        (*_header_links(header), *found),
        citations,
        find_contradictions(body, offset),
        document.problem,
        document.problem_line,
        marker_line(text),
    )


def title_of(path: str, document: frontmatter.Document) -> str:
    title = document.get("title")
    if not title:
        top = [heading for heading in headings(document.body[:2000]) if heading.level == 1]
        title = top[0].text if top else path.rpartition("/")[2].rsplit(".", 1)[0]
    return one_line(title, 200)


def marker_line(text: str) -> int:
    if "<<<<<<<" not in text and ">>>>>>>" not in text:
        return 0
    found = MARKER.search(without_fences(text))
    return text.count("\n", 0, found.start()) + 1 if found else 0


def digest(text: str) -> str:
    """The hash of decoded text, so that a CRLF checkout has the same one."""
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()


def _header_links(header: str) -> tuple[Link, ...]:
    """Links in fields such as `related`. Those in a title or description are only words."""
    return (
        find_links(re.sub(r"(?mi)^(?:title|description|origin|checks):.*(?:\n[ \t].*)*", _blank, header))
        if "[[" in header
        else ()
    )


def _blank(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def _source_names(value: Any) -> list[str]:
    if isinstance(value, dict):
        return yamltext.strings(value.get("resource") or value.get("path") or value.get("file"))
    if isinstance(value, list):
        return [name for item in value for name in _source_names(item)]
    return [name[2:-2].partition("|")[0] if name.startswith("[[") else name for name in yamltext.strings(value)]
