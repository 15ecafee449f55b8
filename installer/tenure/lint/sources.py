"""Faults between cards, quotes and raw files."""

from collections.abc import Iterator

from tenure.errors import TenureError
from tenure.lint.finding import Finding, error, warning
from tenure.text.tokens import counted, one_line
from tenure.vault import local
from tenure.vault.catalogue import Catalogue
from tenure.vault.citations import occurs, searchable
from tenure.vault.git import is_ignored
from tenure.vault.page import Page, digest
from tenure.vault.project import Vault

CACHE = f"{local.CACHE}/verified"


class RawFiles:
    """Hashes and quotes of raw files, remembered for as long as a file is unchanged."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        kept = local.load(str(catalogue.project.root / CACHE)) or {}
        self.known: dict[str, tuple[int, str, set[str]]] = {
            raw: facts for raw, facts in kept.items() if catalogue.raw_files.get(raw) == facts[0]
        }
        self.learned = len(self.known) < len(kept)
        self.texts: dict[str, str] = {}

    def exists(self, raw: str) -> bool:
        return raw in self.catalogue.raw_files or (self.catalogue.project.root / raw).is_file()

    def sha256(self, raw: str) -> str:
        if raw not in self.known:
            stamp = local.settled_stamp((self.catalogue.project.root / raw).stat())
            self.known[raw], self.learned = (stamp, digest(self._read(raw)), set()), True
        return self.known[raw][1]

    def holds(self, raw: str, quote: str) -> bool:
        self.sha256(raw)
        if quote not in self.known[raw][2]:
            if raw not in self.texts:
                self.texts[raw] = searchable(self._read(raw))
            if not occurs(quote, self.texts[raw]):
                return False
            self.known[raw][2].add(quote)
            self.learned = True
        return True

    def save(self) -> None:
        if self.learned:
            local.save(str(self.catalogue.project.root / CACHE), self.known)

    def _read(self, raw: str) -> str:
        try:
            return self.catalogue.project.read(raw)
        except TenureError:
            return ""


def card_findings(catalogue: Catalogue, vault: Vault, raws: RawFiles) -> Iterator[Finding]:
    missing = []
    for card in catalogue.of(vault):
        if card.is_card and (raw := catalogue.raw_of(card)):
            if not raws.exists(raw):
                missing.append(error("missing-raw", card.path, 1, f"{raw} is missing. Restore it from git."))
            elif card.sha256 and raw in catalogue.raw_files and card.sha256.lower() != raws.sha256(raw):
                way_out = f"Restore it from git, or accept the change: tenure ingest {raw} --force"
                yield error("raw-changed", raw, 1, f"a raw file must not change, and this one has. {way_out}")
    root = catalogue.project.root
    if missing and (is_ignored(root, f"{vault.raw}/source.md") or (vault.adopted and not catalogue.raw_files)):
        message = f"{counted(len(missing), 'raw file')} stayed on another machine, so their quotes are not checked."
        yield warning("missing-raw", vault.raw, 1, message)
    else:
        yield from missing


def quote_findings(catalogue: Catalogue, page: Page, raws: RawFiles) -> Iterator[Finding]:
    for target, quote, line in page.citations:
        card = catalogue.pages.get(catalogue.resolve(target, page.path) or "")
        raw = catalogue.raw_of(card) if card and card.is_card else None
        if raw and raw in catalogue.raw_files and not raws.holds(raw, quote):
            message = f"“{one_line(quote, 80)}” is not in {raw}. Copy the source's words exactly, with no gaps."
            yield error("quote-not-found", page.path, line, message)
