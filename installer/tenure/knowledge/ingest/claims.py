"""What is refused in a page's values: none is made up, and none is lost."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from tenure.errors import TenureError
from tenure.knowledge.ingest.edit import Edit
from tenure.knowledge.ingest.job import Job
from tenure.knowledge.ingest.summary import Passage
from tenure.knowledge.prose import as_read
from tenure.text.stated import Stated, readable
from tenure.text.values import ALNUM, TOKEN, Number, Value, find_values
from tenure.vault import frontmatter
from tenure.vault.catalogue import Catalogue
from tenure.vault.page import Page

MOST_DERIVED = 3
DERIVED = re.compile(r"\([*_]?derived[*_]?\)", re.I)
REACH = 40  # characters beside a value that may belong to it: its unit, or the rest of its word


class ClaimCheck:
    """It holds the sources' values, so that each source is read once for all the pages of a merge."""

    def __init__(self, after: Catalogue, job: Job) -> None:
        self._after = after
        self._job = job
        self._stated = {job.card: _stated_once(_with_provenance(job.text, job.source, after.pages[job.card]))}
        self.found: set[str] = set()  # the new values that a source states
        self.derived: list[Passage] = []

    def faults(self, edit: Edit) -> Iterator[str]:
        yield from self._invented(edit)
        if edit.path != self._job.card:
            yield from self._lost(edit)

    def too_many_derived(self) -> list[str]:
        values = list(dict.fromkeys(derived.text for derived in self.derived))
        if len(values) <= MOST_DERIVED:
            return []
        return [f"{len(values)} values are marked (derived): {', '.join(values)}. Keep {MOST_DERIVED} at most."]

    def _invented(self, edit: Edit) -> Iterator[str]:
        text = readable(as_read(_said(edit.new_text, edit.new_labelled_prose)))
        values = find_values(text)
        had = Stated(as_read(_said(edit.old_text, frontmatter.body_of(edit.old_text))))
        marked = _marked(text, values)
        for value in _once_each(values):
            if had.holds(value):
                continue
            if any(stated.holds(value) for stated in self._sources(edit.new)):
                self.found.add(value.spelled)
            elif value.spelled in marked:
                self.derived.append(Passage(edit.path, value.spelled))
            elif _is_a_claim(value, self._stated[self._job.card]):
                written = _as_written(text, value)
                yield (
                    f"{_place(edit.new_text, written)}“{written}” is in no source that this page cites. "
                    "Write it as the source does, or leave it out; if you worked it out, write (derived) after it."
                )

    def _lost(self, edit: Edit) -> Iterator[str]:
        has = Stated(as_read(edit.new_labelled_prose))
        text = readable(as_read(edit.old_prose))
        for value in _once_each(find_values(text)):
            if has.holds(value) or not _is_a_claim(value, has) or self._may_go(value, edit.old):
                continue
            written = _as_written(text, value)
            yield f"“{written}” is gone from the text. Put it back; if it no longer holds, say what replaced it."

    def _may_go(self, value: Value, page: Page) -> bool:
        """Whether a source that is merged again takes back a value that no source states any more."""
        if not self._job.force or self._job.card not in self._after.cards_cited(page):
            return False
        return not any(stated.holds(value) for stated in self._sources(page))

    def _sources(self, page: Page) -> Iterator[Stated]:
        """What may back a page's values. The card and the overview also speak of the pages that they link."""
        yield self._stated[self._job.card]
        cited = self._after.cards_cited(page)
        if page.is_card or page.name == "overview":
            cited |= {path for path in self._after.targets(page) if path and path in self._after.pages}
        for path in sorted(cited - {page.path}):
            if path not in self._stated:
                self._stated[path] = Stated(self._text_behind(self._after.pages[path]))
            yield self._stated[path]

    def _text_behind(self, page: Page) -> str:
        """A card's source. For any other page, or where the raw file stayed on another machine, its own text."""
        path = page.path
        raw = page.is_card and self._after.raw_of(page)
        if raw and raw in self._after.raw_files:
            path = raw
        with suppress(TenureError):  # lint reports a file that cannot be read
            return _with_provenance(self._after.project.read(path), path, page)
        return ""


@lru_cache(maxsize=1)
def _stated_once(source: str) -> Stated:
    """A long source is merged in parts, and each part is checked against the whole."""
    return Stated(source)


def _with_provenance(text: str, path: str, card: Page) -> str:
    """The text with its file's names, which often alone hold its date and number."""
    return "\n\n".join([text, path, posixpath.basename(card.origin)])


def _said(text: str, body: str) -> str:
    """The body, and the fields that a search hit shows."""
    header = frontmatter.parse(text)
    return "\n\n".join([body, header.get("title"), header.get("description")])


def _marked(text: str, values: list[Value]) -> set[str]:
    """The last value before each `(derived)`."""
    marked = set()
    for mark in DERIVED.finditer(text):
        near = [value for value in values if 0 <= mark.start() - value.start - len(value.spelled) <= REACH]
        if near:
            marked.add(near[-1].spelled)
    return marked


def _once_each(values: list[Value]) -> list[Value]:
    """The values without repeats. A casual number repeats only before the same word."""
    kept = {}
    for value in values:
        unit = value.unit if isinstance(value, Number) and value.is_casual else ""
        kept[value.spelled, unit] = value
    return list(kept.values())


def _is_a_claim(value: Value, other: Stated) -> bool:
    """Whether the value is checked. A casual number is only where it stands for another: five times, for three."""
    if isinstance(value, Number) and value.is_casual:
        return other.counts_otherwise(value)
    return True


def _as_written(text: str, value: Value) -> str:
    """The value with the rest of the word that it stands in: JIRA-12, where the value is 12."""
    start = value.start
    end = start + len(value.spelled)
    for token in TOKEN.finditer(text, max(start - REACH, 0), end + REACH):
        if token.start() <= start and end <= token.end():
            return token[0]
    return value.spelled


def _place(page: str, written: str) -> str:
    text = readable(page)
    found = re.search(rf"(?<!{ALNUM})(?<!{ALNUM}[-._]){re.escape(written)}(?![.-]\d|_?{ALNUM})", text)
    if not found:
        return ""
    line = text.count("\n", 0, found.start()) + 1
    return f"line {line}: "
