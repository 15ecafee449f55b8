"""From rows of the index to pointers that hold true. On the hook's path.

A hook cannot afford to look at every page. It watches the folders and the pages that it points to, and indexes only as
much as it has time for.
"""

import os
import sqlite3
import time
from collections.abc import Callable

from tenure.lessons.routing.matching import Match
from tenure.lessons.routing.table import Lesson
from tenure.search.replaced import Replaced
from tenure.search.schema import INDEX
from tenure.search.watch import Watch, load_watch, save_watch
from tenure.text.prompts import prompt
from tenure.text.tokens import one_line
from tenure.typed import NamedTuple
from tenure.vault import local

WAIT = 0.05  # seconds, for another process that is writing the index
LATE = 0.4  # seconds of processor time; a hook that has spent them on the lessons leaves the index to the next one
MOST_POINTERS = 3
MOST_FOUND = 10  # since some may be gone


class Candidate(NamedTuple):
    pointer: Match
    page: str
    is_current: bool  # its files are as they were indexed


Choose = Callable[[sqlite3.Connection, Watch], dict[int, str]]  # rows, best first, each with why it was chosen


def point(root: str, choose: Choose, about: str, patient: bool) -> list[Match]:
    """Pointers to the chosen pages.

    Changed pages that are named with words of `about` are indexed first. `patient` also takes on what other hooks left.
    """
    watch = load_watch(root)
    found = _find(root, watch, choose)
    doubted = [one.page for one in found or [] if not one.is_current]
    has_changed = not watch or watch.has_changed(root)
    is_behind = bool(watch and watch.is_behind)
    if found is None or doubted or has_changed or (patient and is_behind):
        if caught_up := _catch_up(root, doubted, about):
            found = _find(root, caught_up, choose)
        elif has_changed:
            return []  # a source may have been replaced, and the pointer would not say so
    return [one.pointer for one in found or [] if one.is_current][:MOST_POINTERS]


def refresh(root: str) -> None:
    """Bring the index up to date with every page, however long that takes."""
    from tenure.search.watching import watch

    save_watch(root, watch(root))


def _catch_up(root: str, doubted: list[str], about: str) -> Watch | None:
    if time.process_time() > LATE:
        return None
    from tenure.search.watching import catch_up

    try:
        watch = catch_up(root, doubted, about)
    except (sqlite3.Error, OSError):
        return None  # the index is being written, or cannot be kept
    save_watch(root, watch)
    return watch


def _find(root: str, watch: Watch | None, choose: Choose) -> list[Candidate] | None:
    """The chosen pages, or None if the index is missing, damaged or being written."""
    if not watch or not os.path.exists(f"{root}/{INDEX}"):
        return None
    try:
        return _read_index(root, watch, choose)
    except sqlite3.Error:
        return None


def _read_index(root: str, watch: Watch, choose: Choose) -> list[Candidate]:
    db = sqlite3.connect(f"{root}/{INDEX}", timeout=WAIT)
    try:
        db.execute("begin")  # one snapshot, whatever a search commits meanwhile
        reasons = choose(db, watch)
        replaced = Replaced(db)
        return [_candidate(root, replaced, row, reasons[row]) for row in list(reasons)[:MOST_FOUND]]
    finally:
        db.close()


def _candidate(root: str, replaced: Replaced, row: int, why: str) -> Candidate:
    query = "select path, source, title, contested, stamp, source_stamp from files where id = ?"
    path, source, title, contested, stamp, source_stamp = replaced.db.execute(query, (row,)).fetchone()
    name = source or path
    title = one_line(title, 80)
    if contested:
        title += " (it has an open contradiction)"
    if version := replaced.awaited_by(path):
        title += f" ({prompt(__file__, 'stale.md', 'cites', newer=version.raw)})"
        name += " (stale)"  # a chat that was pointed here before must hear of it
    stamps = {path: stamp}
    if source:
        stamps[source] = source_stamp
    pointer = Match(Lesson("knowledge", name, source or path, title), why, "ranked")
    return Candidate(pointer, path, is_current=local.stamps(root, list(stamps)) == list(stamps.values()))
