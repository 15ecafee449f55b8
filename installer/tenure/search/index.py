"""The keyword index: FTS5 over stems, brought up to date by every query."""

import hashlib
import math
import os
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from tenure import limits
from tenure.errors import TenureError
from tenure.search import terms
from tenure.search.database import with_database
from tenure.text.decode import decode, read_bytes
from tenure.vault import files, local
from tenure.vault.project import Project

if TYPE_CHECKING:
    from tenure.vault.catalogue import Catalogue

T = TypeVar("T")
SCHEMA = """
create table if not exists files (id integer primary key, path text unique, vault text, sha text, title text,
    description text, contested integer, card integer, source text, language text, stamp int, source_stamp int);
create index if not exists merged_cards on files (id) where card and not length(source);
create index if not exists by_sha on files (sha);
create index if not exists by_language on files (language);
create index if not exists filed on files (source, source_stamp) where length(source);
create table if not exists seal (stamps text);
create virtual table if not exists words using fts5(names, description, body, tokenize = "ascii tokenchars '+#'")
"""
WEIGHTS = "3.0, 1.0, 1.0"  # names, description, body
MERGED_CARD = 0.7  # what a merged source said is on the pages, and they are kept current
CODE = (".sql", ".py", ".js", ".ts", ".sh", ".json", ".yml", ".yaml", ".toml", ".csv", ".go", ".rs", ".java", ".tf")


class Entry(NamedTuple):
    id: int
    path: str
    vault: str
    sha: str
    title: str
    description: str
    contested: bool
    card: bool
    source: str  # for a card that is filed but not merged, the raw file that is searched under it
    language: str


class Index:
    def __init__(self, project: Project, db: sqlite3.Connection) -> None:
        self.project, self.db = project, db

    def entries(self, where: str = "true", *values: object) -> list[Entry]:
        return [
            Entry(*row)
            for row in self.db.execute(f"select {', '.join(Entry._fields)} from files where {where}", values)
        ]

    def languages(self) -> list[str]:
        return [language for (language,) in self.db.execute("select distinct language from files")] or ["en"]

    def scores(self, question: str) -> dict[int, float]:
        """BM25, one term at a time: FTS5 alone can weigh no term, and ignores any that is in half the pages."""
        total = self.db.execute("select count(*) from files").fetchone()[0]
        scores: dict[int, float] = defaultdict(float)
        for expression, weight in terms.asked(question, self.languages()).items():
            strength: dict[int, float] = {}
            for spelling in expression.split(" OR "):
                rows = self.db.execute(f"select rowid, bm25(words, {WEIGHTS}) from words(?)", (spelling,)).fetchall()
                theirs = -max(math.log((total - len(rows) + 0.5) / (len(rows) + 0.5)), 1e-6)
                strength |= {row: score / theirs for row, score in rows}
            weight *= math.log(1 + (total - len(strength) + 0.5) / (len(strength) + 0.5))
            for row, score in strength.items():
                scores[row] += weight * score
        return self.weighed(scores)

    def distinctive(self, counts: list[tuple[str, int]], language: str) -> list[str]:
        """Those of a text's frequent words that best tell it from other pages. Rare words are also quick to search."""
        total, weights = self.db.execute("select count(*) from files").fetchone()[0], {}
        for word, count in counts:
            pages = self.db.execute("select count(*) from words(?)", (f'"{terms.term(word, language)}"',)).fetchone()[0]
            if 0 < pages < max(total / 5, 200):
                weights[word] = (1 + math.log(count)) * math.log(1 + total / pages)
        return sorted(weights, key=weights.__getitem__, reverse=True)[:20]

    def weighed(self, scores: dict[int, float]) -> dict[int, float]:
        for (row,) in self.db.execute("select id from files where card and not length(source)"):
            if row in scores:
                scores[row] *= MERGED_CARD
        return scores

    def text_of(self, entry: Entry) -> str:
        """What a search looked through: a filed card's source, or else the page."""
        path = entry.source or entry.path
        return (
            self._read(path, limits.SOURCE_BYTES)[1] if self.project.name_of(self.project.root / path) == path else ""
        )

    def docid(self, sha: str) -> str:
        twins = [entry.sha for entry in self.entries("sha between ? and ?", sha[:6], sha[:6] + "g") if entry.sha != sha]
        return "#" + next(sha[:n] for n in range(6, 65) if not any(twin.startswith(sha[:n]) for twin in twins))

    def refresh(self, stamps: dict[str, int]) -> None:
        # One value for all the files spares a query that finds nothing changed from reading ten thousand rows.
        seal = f"{sum(stamps.values())} {zlib.crc32(' '.join(stamps).encode())}"
        if self.db.execute("select * from seal").fetchall() == [(seal,)]:
            filed = self.db.execute("select source, source_stamp from files where length(source)").fetchall()
            if all(self._stamp(raw) == was for raw, was in filed):
                return
        from tenure.vault.catalogue import Catalogue

        catalogue = Catalogue(self.project, {}, {})  # only to find a filed card's raw file
        self.db.execute("begin immediate")
        for path in sorted(self._stale(stamps)):
            for (row,) in self.db.execute("select id from files where path = ?", (path,)).fetchall():
                self.db.execute("delete from words where rowid = ?", (row,))
                self.db.execute("delete from files where id = ?", (row,))
            if path in stamps:
                self._add(catalogue, path)
        self.db.execute("delete from seal")
        self.db.execute("insert into seal values (?)", (seal,))
        self.db.execute("commit")

    def _stale(self, stamps: dict[str, int]) -> set[str]:
        rows = self.db.execute("select path, stamp, source, source_stamp from files").fetchall()
        fresh = {
            p for p, was, raw, raw_was in rows if stamps.get(p) == was and (not raw or self._stamp(raw) == raw_was)
        }
        return (stamps.keys() | {row[0] for row in rows}) - fresh

    def _stamp(self, path: str) -> int:
        try:
            return local.settled_stamp(os.stat(f"{self.project.root}/{path}"))
        except OSError:
            return 0

    def _add(self, catalogue: "Catalogue", path: str) -> None:
        from tenure.vault import frontmatter
        from tenure.vault.page import parse_page

        stamp, vault = self._stamp(path), catalogue.vault_of(path)
        data, text = self._read(path, limits.SOURCE_BYTES if path.startswith(vault.raw + "/") else limits.PAGE_BYTES)
        page = parse_page(path, text, links=False)
        source = (catalogue.raw_of(page) or "") if page.is_card and page.status == "filed" else ""
        source_stamp = self._stamp(source) if source else 0
        # A filed card only repeats its source, so the source stands in for it.
        if source and source in catalogue.raw_files:
            text = self._read(source, limits.SOURCE_BYTES)[1]
        body = frontmatter.body_of(text)
        language = terms.language_of(body, self.project.language)
        described = (path, vault.name, hashlib.sha256(data).hexdigest(), page.title, page.description, page.contested)
        row = self.db.execute(
            "insert into files values (null, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*described, page.is_card, source, language, stamp, source_stamp),
        ).lastrowid
        name = "" if terms.indexed(page.name, language) == terms.indexed(page.title, language) else page.name
        columns = (" ".join([page.title, *page.aliases, name]), " ".join([page.description, *page.tags]), body)
        self.db.execute(
            "insert into words (rowid, names, description, body) values (?, ?, ?, ?)",
            (row, *(terms.indexed(column, language) for column in columns)),
        )

    def _read(self, path: str, limit: int) -> tuple[bytes, str]:
        """A file that cannot be read is found by its name alone; lint says what is wrong with it."""
        try:
            data = read_bytes(self.project.root / path, path, limit)
            return data, decode(data, path)
        except (TenureError, OSError):
            return path.encode(), ""


def with_index(
    project: Project, work: Callable[[Index], T], raw: bool = False, stamps: dict[str, int] | None = None
) -> T:
    """Run `work` on a fresh index. Raw files have one of their own, so that they never sway the usual ranking."""
    if stamps is None:
        stamps = files.all_page_files(project)
    for vault in project.vaults if raw else ():
        stamps = stamps | files.source_files(project, vault, files.SOURCE_ENDINGS + CODE)

    def fresh(db: sqlite3.Connection) -> T:
        index = Index(project, db)
        index.refresh(stamps)
        db.execute("begin")  # one snapshot, whatever an ingest commits meanwhile
        return work(index)

    file = project.root / local.CACHE / ("raw.sqlite" if raw else "search.sqlite")
    return with_database(file, SCHEMA, f"{project.language} {project.vaults}", fresh)
