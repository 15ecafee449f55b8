"""What the index knows of replaced sources, and of the pages that cite them. On the hook's path."""

import sqlite3
from functools import cached_property

from tenure.vault.versions import Version, newest_versions

# The replaced sources whose cards a page links or names. Of two cards with one name, its own vault's is meant.
CITED = """
select card.raw from files page
cross join links on links.page = page.id
cross join card_names on card_names.name = links.name
cross join files card on card.id = card_names.card
where page.path = ? and card.raw in (select older from versions) and (card.vault = page.vault or not exists (
    select 1 from card_names namesake cross join files own on own.id = namesake.card
    where namesake.name = links.name and own.vault = page.vault))
"""


class Replaced:
    """The versions, read anew for each answer: a page's file does not change when its source is replaced."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db

    @cached_property
    def newest(self) -> dict[str, Version]:
        rows = self.db.execute("select card, raw, older, is_filed from versions")
        return newest_versions([Version._make(row) for row in rows])

    def newer_than(self, path: str) -> Version | None:
        """The last version, if this is a replaced raw file or its card."""
        row = self.db.execute("select raw from files where path = ? and card", (path,)).fetchone()
        if row and row[0] in self.newest:
            return self.newest[row[0]]
        return self.newest.get(path)

    def awaited_by(self, page: str) -> Version | None:
        """A version that is not merged yet, of a source that the page cites."""
        if not self.newest:
            return None
        cited = [self.newest.get(raw) for (raw,) in self.db.execute(CITED, (page,)).fetchall()]
        return min((version for version in cited if version and version.is_filed), default=None)
