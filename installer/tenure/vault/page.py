"""What the catalogue knows of one page."""

import hashlib
import re
from typing import Any, NamedTuple

from tenure.text.escapes import from_prose
from tenure.text.markdown import headings, without_fences
from tenure.text.tokens import one_line
from tenure.vault import frontmatter, yamltext
from tenure.vault.citations import Citation, Contradiction, find_citations, find_contradictions
from tenure.vault.links import URL, Link, find_links

TITLE_LENGTH = 200
SOURCE_FIELDS = ("resource", "source_file", "source_path", "raw", "raw_file", "source", "sources", "source_url")
MARKER = re.compile(r"^(?:<{7}|>{7})(?: .*)?$", re.M)
SECOND_HEADER = re.compile(r"(\s*)---[ \t]*\n\s*[a-z][\w-]*:\s")
PROSE_FIELDS = ("title", "description", "origin", "checks")
PROSE_FIELD = re.compile(rf"^(?:{'|'.join(PROSE_FIELDS)}):.*(?:\n[ \t].*)*", re.M | re.I)
TAG = r"[A-Z][A-Z0-9]*(?:-[A-Z0-9]+)+"  # a rule's name, such as GIT-NEVER-FORCE


class Page(NamedTuple):
    """One parsed page. It is a tuple, since ten thousand of them are cached and loaded by every command.

    Links, citations and contradictions are held as plain rows, as the cache has them, and become records on demand.
    """

    path: str
    title: str
    type: str = ""
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    description: str = ""
    sources: tuple[str, ...] = ()  # as its fields name them, `resource` first
    status: str = ""
    sha256: str = ""
    words_sha256: str = ""
    origin: str = ""
    supersedes: str = ""
    source_count: str = ""
    flagged: bool = False  # the `contested` field
    link_rows: tuple[tuple[str, int], ...] = ()
    citation_rows: tuple[tuple[str, str, int], ...] = ()
    contradiction_rows: tuple[tuple[bool, str, int], ...] = ()
    problem: str = ""
    problem_line: int = 1
    marker_line: int = 0  # of a git conflict marker
    second_header_line: int = 0
    header_paths: tuple[str, ...] = ()  # values of its fields, at any depth, that are paths of Markdown files
    code_page: str = ""  # as guessed, for a file that is not Unicode

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2][:-3]

    @property
    def links(self) -> tuple[Link, ...]:
        return tuple(map(Link._make, self.link_rows))

    @property
    def citations(self) -> tuple[Citation, ...]:
        return tuple(map(Citation._make, self.citation_rows))

    @property
    def contradictions(self) -> tuple[Contradiction, ...]:
        return tuple(map(Contradiction._make, self.contradiction_rows))

    @property
    def is_card(self) -> bool:
        if self.type == "summary" and self.sources:
            return True
        if self.type in ("", "summary"):
            return "/sources/" in "/" + self.path
        return self.type in ("source", "source-summary", "source_summary")

    @property
    def is_unreadable(self) -> bool:
        return self.problem.startswith("unreadable")

    @property
    def contested(self) -> bool:
        """Whether a contradiction is open. The field speaks only for a page that lists none."""
        if not self.contradiction_rows:
            return self.flagged
        return any(entry.is_open for entry in self.contradictions)


def parse_page(path: str, text: str, links: bool = True) -> Page:
    """The page that this text makes. Without `links`, the body is not searched for links and citations."""
    document = frontmatter.parse(text)
    fields = document.fields
    found = _header_links(text.removesuffix(document.body))
    citations: tuple[Citation, ...] = ()
    if links:
        citations = find_citations(document.body, document.offset)
        found += _body_links(document, citations)
    return Page(
        path=path,
        title=title_of(path, document),
        type=document.get("type").lower(),
        aliases=tuple(yamltext.strings(fields.get("aliases") or fields.get("alias"))),
        tags=tuple(yamltext.strings(fields.get("tags"))),
        description=one_line(document.get("description") or document.get("summary")),
        sources=tuple(_source_names([fields[key] for key in SOURCE_FIELDS if key in fields])),
        status=document.get("status").lower(),
        sha256=document.get("sha256"),
        words_sha256=document.get("words_sha256"),
        origin=document.get("origin"),
        supersedes=document.get("supersedes"),
        source_count=document.get("source_count"),
        flagged=yamltext.is_yes(fields.get("contested")),
        link_rows=_rows(found),
        citation_rows=_rows(citations),
        contradiction_rows=_rows(find_contradictions(document.body, document.offset)),
        problem=document.problem,
        problem_line=document.problem_line,
        marker_line=marker_line(text),
        second_header_line=_second_header_line(document),
        header_paths=tuple(_paths_in(fields)),
    )


def title_of(path: str, document: frontmatter.Document) -> str:
    """The `title` field, or else the first top heading, or else the file's name."""
    if title := document.get("title"):
        return one_line(title, TITLE_LENGTH)
    for heading in headings(document.body[:2000]):
        if heading.level == 1:
            return one_line(from_prose(heading.text), TITLE_LENGTH)
    file_name = path.rpartition("/")[2]
    return one_line(file_name.rsplit(".", 1)[0], TITLE_LENGTH)


def marker_line(text: str) -> int:
    """The line of the first git conflict marker, or 0."""
    if "<<<<<<<" not in text and ">>>>>>>" not in text:
        return 0
    found = MARKER.search(without_fences(text))
    if not found:
        return 0
    return text.count("\n", 0, found.start()) + 1


def digest(text: str) -> str:
    """The hash of decoded text, so that a CRLF checkout has the same one."""
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()


def _second_header_line(document: frontmatter.Document) -> int:
    """The line where more front matter follows the first, as when two tools have each put theirs on top, or 0."""
    found = SECOND_HEADER.match(document.body)
    if not document.offset or not found or not frontmatter.parse(document.body).offset:
        return 0
    return document.offset + found[1].count("\n") + 1


def _rows(records: tuple[tuple[Any, ...], ...]) -> tuple[tuple[Any, ...], ...]:
    return tuple(map(tuple, records))


def _header_links(header: str) -> tuple[Link, ...]:
    """Links in fields such as `related`. Those in a title or description are only words."""
    if "[[" not in header:
        return ()
    fields = PROSE_FIELD.sub(_blank, header)
    return find_links(re.sub(r"(?m)^[ \t]+", "", fields))  # in YAML, an indented line is no code


def _body_links(document: frontmatter.Document, citations: tuple[Citation, ...]) -> tuple[Link, ...]:
    """The page's own links. One inside a quote is the source's."""
    cited = {citation.line: citation.target for citation in citations}
    links = find_links(document.body, document.offset)
    return tuple(link for link in links if link.line not in cited or cited[link.line] == link.target)


def _blank(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def _paths_in(value: Any) -> list[str]:
    if isinstance(value, dict):
        return _paths_in([inner for key, inner in value.items() if key not in PROSE_FIELDS])
    if isinstance(value, list):
        return [path for item in value for path in _paths_in(item)]
    return [name for name in yamltext.strings(value) if name.endswith(".md") and not URL.match(name)]


def _source_names(value: Any) -> list[str]:
    if isinstance(value, dict):
        return yamltext.strings(value.get("resource") or value.get("path") or value.get("file"))
    if isinstance(value, list):
        return [name for item in value for name in _source_names(item)]
    name = yamltext.string(value)
    if name.startswith("[["):
        return [name[2:-2].partition("|")[0]]
    return yamltext.strings(name)
