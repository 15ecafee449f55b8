"""The `sha256` that a document's card has, or would have. It is cached, so that an untouched file is not read."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from tenure import limits
from tenure.errors import TenureError
from tenure.knowledge.capture import formats
from tenure.knowledge.capture.documents import read_document
from tenure.text.decode import decode, every_reading, guessed_code_page, read_bytes
from tenure.vault import frontmatter, lineage, local
from tenure.vault.catalogue import Catalogue
from tenure.vault.page import Page, digest

CACHE = f"{local.CACHE}/digests"
SLOW = (".pdf", *formats.ZIPPED, *formats.HTML)  # to convert
UNREADABLE = "unreadable"
UNCONVERTED = "unconverted"  # a slow format, whose bytes are not those of any original that we keep


class Digests:
    def __init__(self, catalogue: Catalogue, convert: bool) -> None:
        """With `convert`, slow formats are read too, and what failed before is tried again."""
        self.catalogue = catalogue
        self.convert = convert
        self._cache = str(catalogue.project.root / CACHE)
        # For each file: its digest, and the stamps of the file and of the images that it shows.
        self._rows: dict[str, tuple[str, dict[str, int]]] = local.load(self._cache) or {}
        self._unsaved = False

    def of(self, file: Path) -> str:
        found, stamps = self._rows.get(str(file), ("", {}))
        try_again = self.convert and found in (UNREADABLE, UNCONVERTED)
        if found and not try_again and all(local.stamp_at(path) == stamp for path, stamp in stamps.items()):
            return found
        return self.afresh(file)

    def afresh(self, file: Path) -> str:
        stamps = {str(file): local.stamp_at(str(file), settled=True)}
        try:
            found = self._as_taken(file) or self._as_read(file, stamps)
        except (TenureError, OSError):
            found = UNREADABLE
        self._rows[str(file)] = (found, stamps)
        self._unsaved = True
        return found

    @contextmanager
    def unconverted(self) -> Iterator[None]:
        """Convert no slow format within the block."""
        before = self.convert
        self.convert = False
        yield
        self.convert = before

    def save(self) -> None:
        if self._unsaved:
            local.save(self._cache, self._rows)

    def _as_taken(self, file: Path) -> str | None:
        """The digest of a source made from these very bytes, which another converter might read otherwise."""
        ending = file.suffix.lower()
        if ending in formats.CONVERTED:
            data = read_bytes(file, str(file), limits.ORIGINAL_BYTES)
            if found := self._by_original.get(hashlib.sha256(data).hexdigest()[:8]):
                return found
        if ending not in SLOW:
            for found in map(digest, _possible_texts(file)):
                if found in self._held:
                    return found
        return None

    def _as_read(self, file: Path, stamps: dict[str, int]) -> str:
        if file.suffix.lower() in SLOW and not self.convert:
            return UNCONVERTED
        document = read_document(file)
        stamps |= {str(image): local.stamp_at(str(image), settled=True) for image in document.images}
        return digest(document.text)

    @cached_property
    def _current(self) -> list[Page]:
        outdated = lineage.replaced(self.catalogue)
        return [card for raw, card in self.catalogue.cards.items() if raw not in outdated]

    @cached_property
    def _held(self) -> set[str]:
        return {card.sha256 for card in self._current}

    @cached_property
    def _by_original(self) -> dict[str, str]:
        """Sources' digests, by the checksum in the name of their original."""
        found = {}
        for card in self._current:
            if card.origin.lower().endswith(formats.MARKUP):
                continue
            with suppress(TenureError, OSError):
                original = frontmatter.parse(self.catalogue.project.read(card.path)).get("original")
                found[Path(original).stem[-8:]] = card.sha256
        return found


def _possible_texts(file: Path) -> Iterator[str]:
    """The file's text or, where its code page is a guess, each text that it may have been taken for."""
    with suppress(TenureError):
        data = read_bytes(file, str(file), limits.SOURCE_BYTES)
        if guessed_code_page(data, str(file)):
            yield from every_reading(data)
        else:
            yield decode(data, str(file))
