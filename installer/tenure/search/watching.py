"""Making the index ready for pointers. This is the slow path, taken when a chat starts or a page has changed."""

import re
import sqlite3
import time
from pathlib import Path

from tenure import limits
from tenure.search import freshness, terms
from tenure.search.database import with_file
from tenure.search.index import Index, made_for, read_file, with_index
from tenure.search.indexing import is_large, note_version, stale_paths, update_page
from tenure.search.pointers import telling
from tenure.search.pointing import WAIT
from tenure.search.schema import INDEX, SCHEMA
from tenure.search.watch import Watch
from tenure.vault import files, local
from tenure.vault.catalogue import Catalogue
from tenure.vault.config import find_project
from tenure.vault.page import parse_page
from tenure.vault.project import KNOW_HOW, Project

SECONDS = 0.15  # of processor time, that a hook spends on changed pages
VERSIONS_SECONDS = 0.1  # and before that, on finding the new versions among them
# "Retry policy" is what a task about retries should meet.
GENERIC = "policy strategy decision overview guide notes conventions политика стратегия обзор решение правила"


def watch(root: str) -> Watch:
    """What pointers need to know, once the whole index is up to date."""
    project = find_project(Path(root))
    before = _before_reading(project)
    return with_index(project, lambda index: _completed(before, index))


def catch_up(root: str, doubted: list[str], about: str) -> Watch:
    """Like `watch`, after only a hook's share: first the `doubted` pages, then those named with words of `about`."""
    project = find_project(Path(root))
    before = _before_reading(project)
    stamps = project.without_ignored(files.all_page_files(project))
    said = set(telling(about, ["en"]))
    catalogue = Catalogue(project, {}, {})

    def urgency(path: str) -> tuple[bool, int, str]:
        name = path.rpartition("/")[2].lower()
        return path in doubted, len(said.intersection(re.split(r"[\W_]", name))), path

    def work(db: sqlite3.Connection) -> Watch:
        with freshness.updating_in_part(db):
            stale = sorted(stale_paths(project, db, stamps), key=urgency, reverse=True)
            _note_versions(catalogue, db, stale)
            is_done = _update_some(catalogue, db, stale, stamps)
        return _completed(before, Index(project, db))._replace(is_behind=not is_done)

    return with_file(project.root / INDEX, SCHEMA, made_for(project), work, WAIT)


def _note_versions(catalogue: Catalogue, db: sqlite3.Connection, stale: list[str]) -> None:
    """Read only the headers of changed cards, new ones first: a mark must not wait for a large or a late source."""
    project = catalogue.project
    folders = tuple(vault.page("sources/") for vault in project.vaults)
    cards = [path for path in stale if path.startswith(folders)]
    if not cards:
        return
    noted = {card for (card,) in db.execute("select card from versions")}
    indexed = {path for (path,) in db.execute("select path from files where card")}
    deadline = time.process_time() + VERSIONS_SECONDS
    for path in sorted(cards, key=lambda path: (path in noted or path in indexed, path not in noted)):
        if time.process_time() > deadline:
            return
        db.execute("delete from versions where card = ?", (path,))
        text = read_file(project, path, limits.PAGE_BYTES).text
        if "supersedes" in text:
            note_version(catalogue, db, parse_page(path, text, links=False))


def _update_some(catalogue: Catalogue, db: sqlite3.Connection, stale: list[str], stamps: dict[str, int]) -> bool:
    """Index stale pages, and say whether the time was enough. A large file is left to the next search."""
    deadline = time.process_time() + SECONDS
    for number, path in enumerate(stale):
        if number and time.process_time() > deadline:
            return False
        if not is_large(catalogue, path):
            update_page(catalogue, db, path, exists=path in stamps, with_sources=True)
    return True


def _before_reading(project: Project) -> Watch:
    """A watch with only the folders' stamps, which are taken first so that a later change shows."""
    folders = _folders(project)
    lessons = [vault.page(folder) + "/" for vault in project.vaults for folder in KNOW_HOW]
    lessons.append(project.main.memory + "/")
    stamps = local.stamps(str(project.root), folders, settled=True)
    return Watch(folders=folders, stamps=stamps, languages=[], total=0, lessons=tuple(lessons))


def _completed(before: Watch, index: Index) -> Watch:
    (total,) = index.db.execute("select count(*) from files").fetchone()
    named = "".join(f"{name}\n" for (name,) in index.db.execute("select distinct name from named"))
    languages = index.languages()
    generic = frozenset(term for code in languages for term in terms.indexed(GENERIC, code).split())
    return before._replace(languages=languages, total=total, named=named, generic=generic)


def _folders(project: Project) -> list[str]:
    folders = [local.CONFIG]
    for vault in project.vaults:
        skip = files.not_pages(project, vault) | set(map(vault.page, KNOW_HOW))
        folders += [vault.wiki, *(path for path, entry in files.walk(project, vault.wiki, skip) if entry.is_dir())]
    return folders
