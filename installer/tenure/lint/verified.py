"""What has been checked in each raw file, so that lint reads only those that changed."""

from typing import NamedTuple

from tenure.errors import TenureError
from tenure.vault import local
from tenure.vault.catalogue import Catalogue
from tenure.vault.integrity import filed_reading, is_intact
from tenure.vault.page import Page, digest
from tenure.vault.quotes import occurs, searchable, words_occur

CACHE = f"{local.CACHE}/verified"


class Verified(NamedTuple):
    """What is known of one raw file."""

    stamp: int
    sha256: str
    quotes: set[str]  # that were found in it
    formatted_from: set[str]  # hashes on cards, of texts that had the same words


class RawFiles:
    """Hashes and quotes of raw files, remembered for as long as a file is unchanged."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.root = catalogue.project.root
        self.texts: dict[str, str] = {}
        self.known: dict[str, Verified] = {}
        kept = local.load(str(self.root / CACHE)) or {}
        for raw, row in kept.items():
            verified = Verified(*row)
            if catalogue.raw_files.get(raw) == verified.stamp:
                self.known[raw] = verified
        self.needs_saving = len(self.known) < len(kept)

    def exists(self, raw: str) -> bool:
        return raw in self.catalogue.raw_files or (self.root / raw).is_file()

    def has_changed(self, card: Page, raw: str) -> bool:
        """Whether the file's words differ from those that the card was made from."""
        if not card.sha256:
            return False
        verified = self._verified(raw)
        if card.sha256.lower() in (verified.sha256, *verified.formatted_from):
            return False
        if not is_intact(self.catalogue.project, card, raw, self._read(raw)):
            return True
        verified.formatted_from.add(card.sha256.lower())
        self.needs_saving = True
        return False

    def holds(self, card: Page, raw: str, quote: str) -> bool:
        quotes = self._verified(raw).quotes
        if quote in quotes:
            return True
        if raw not in self.texts:
            self.texts[raw] = searchable(self._read(raw))
        if not occurs(quote, self.texts[raw]) and not self._held_when_filed(card, raw, quote):
            return False
        quotes.add(quote)
        self.needs_saving = True
        return True

    def save(self) -> None:
        if self.needs_saving:
            rows = {raw: tuple(verified) for raw, verified in self.known.items()}  # marshal takes only plain tuples
            local.save(str(self.root / CACHE), rows)

    def _held_when_filed(self, card: Page, raw: str, quote: str) -> bool:
        """Whether the file had the quote before a formatter, or another guess at its code page, changed the text."""
        if card.sha256.lower() in ("", self._verified(raw).sha256):
            return False
        if words_occur(quote, self._read(raw)):
            return True
        return occurs(quote, searchable(filed_reading(self.catalogue.project, card, raw)))

    def _verified(self, raw: str) -> Verified:
        if raw not in self.known:
            stamp = local.settled_stamp((self.root / raw).stat())
            self.known[raw] = Verified(stamp, digest(self._read(raw)), quotes=set(), formatted_from=set())
            self.needs_saving = True
        return self.known[raw]

    def _read(self, raw: str) -> str:
        try:
            return self.catalogue.project.read(raw)
        except TenureError:
            return ""
