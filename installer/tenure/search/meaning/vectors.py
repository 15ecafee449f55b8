"""A vector for each section of each page. Only a section whose text changed is embedded again."""

import sqlite3
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from tenure.search.database import with_database
from tenure.search.index import Entry, Index
from tenure.search.meaning.model import Model
from tenure.text.markdown import headings, paragraphs
from tenure.vault import frontmatter, local
from tenure.vault.citations import CITATIONS
from tenure.vault.page import digest

SCHEMA = """
create table if not exists pages (path text primary key, version text);
create table if not exists sections (path text, line integer, text_hash text, vector blob);
create index if not exists by_path on sections (path);
create index if not exists by_text on sections (text_hash)
"""
SECTION = 1100  # characters, about what the model reads


@dataclass(frozen=True)
class Refreshed:
    pages: int
    embedded: int  # sections
    waiting: int  # pages that there was no time for


class Vectors:
    def __init__(
        self, index: Index, model: Model, seconds: float, progress: Callable[[int, int], None] | None = None
    ) -> None:
        self.index, self.model = index, model
        self.entries = {entry.path: entry for entry in index.entries()}

        def load(db: sqlite3.Connection) -> list[tuple[str, int, bytes]]:
            self.refreshed = self._refresh(db, time.monotonic() + seconds, progress)
            return [row for row in db.execute("select path, line, vector from sections") if row[0] in self.entries]

        rows = with_database(index.project.root / local.CACHE / "vectors.sqlite", SCHEMA, model.identity, load)
        self.places = [(self.entries[path].id, line) for path, line, _ in rows]
        self.matrix = (
            np.frombuffer(b"".join(row[2] for row in rows), np.float16).astype(np.float32).reshape(len(rows) or 1, -1)
        )

    def nearest(self, text: str, question: bool = True) -> dict[int, tuple[float, int]]:
        """Each page's best section: how near it is, and its line."""
        nearness = (self.matrix @ self.model.vector(text, question)).tolist() if self.places else []
        found: dict[int, tuple[float, int]] = {}
        for (row, line), near in zip(self.places, nearness, strict=True):
            if row not in found or near > found[row][0]:
                found[row] = (near, line)
        return found

    def _refresh(
        self, db: sqlite3.Connection, deadline: float, progress: Callable[[int, int], None] | None
    ) -> Refreshed:
        db.execute("pragma synchronous = off")  # a cache, committed page by page so that stopping loses nothing
        known = dict(db.execute("select path, version from pages"))
        stale = [entry for path, entry in self.entries.items() if known.get(path) != self._version(entry)]
        embedded = done = 0
        for entry in stale:
            if time.monotonic() > deadline:
                break
            rows = []
            for line, text in self._sections(entry):
                kept = db.execute("select vector from sections where text_hash = ?", (_hash(text),)).fetchone()
                embedded += not kept
                rows.append(
                    (
                        entry.path,
                        line,
                        _hash(text),
                        kept[0] if kept else self.model.vector(text).astype(np.float16).tobytes(),
                    )
                )
            db.execute("begin immediate")
            db.execute("delete from sections where path = ?", (entry.path,))
            db.executemany("insert into sections values (?, ?, ?, ?)", rows)
            db.execute("insert or replace into pages values (?, ?)", (entry.path, self._version(entry)))
            db.execute("commit")
            done += 1
            if progress:
                progress(done, len(stale))
        for path in known.keys() - self.entries.keys():  # last, so that a renamed page finds its old vectors
            if not (self.index.project.root / path).exists():
                db.execute("delete from pages where path = ?", (path,))
                db.execute("delete from sections where path = ?", (path,))
        return Refreshed(len(self.entries), embedded, len(stale) - done)

    def _version(self, entry: Entry) -> str:
        return entry.sha + (str(local.stamps(str(self.index.project.root), [entry.source])) if entry.source else "")

    def _sections(self, entry: Entry) -> list[tuple[int, str]]:
        """Short neighbours share a vector. Each carries the page's title, since a section seldom names its subject."""
        document = frontmatter.parse(self.index.text_of(entry))
        lines, outline = document.body.split("\n"), headings(document.body)
        quotes = {heading.line for heading in outline if heading.text.lower() in CITATIONS}
        pieces: list[tuple[int, str]] = []
        for start, end in pairwise(sorted({0, *(heading.line for heading in outline), len(lines)})):
            line = document.offset + start + 1
            for piece in () if start in quotes else paragraphs("\n".join(lines[start:end]), SECTION):
                if pieces and len(pieces[-1][1]) < SECTION // 4 and len(pieces[-1][1] + piece) < SECTION:
                    pieces[-1] = (pieces[-1][0], f"{pieces[-1][1]}\n{piece}")
                else:
                    pieces.append((line, piece))
                line += piece.count("\n")
        lead = f"{entry.title}. {entry.description}".strip()
        return [
            (line, f"{entry.title if number else lead}\n{text.strip()}") for number, (line, text) in enumerate(pieces)
        ]


def _hash(text: str) -> str:
    return digest(text)[:24]
