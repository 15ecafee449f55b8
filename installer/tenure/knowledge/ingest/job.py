"""One source on its way into the wiki."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tenure.errors import TenureError
from tenure.text.decode import guess_warnings
from tenure.text.markdown import cut_up
from tenure.text.secrets import secret_warning
from tenure.vault import cards
from tenure.vault.catalogue import Catalogue
from tenure.vault.change import Change
from tenure.vault.integrity import is_intact
from tenure.vault.program import quoted
from tenure.vault.project import Project

PART = 40_000  # characters that an agent is given at a time


class Card(NamedTuple):
    path: str
    text: str


@dataclass(frozen=True)
class Job:
    source: str
    card: str
    text: str
    card_text: str  # as it stood when this part began
    force: bool
    part: int = 0

    @cached_property
    def parts(self) -> list[str]:
        return cut_up(self.text, PART)

    @property
    def part_text(self) -> str:
        return self.parts[self.part]

    @property
    def is_last(self) -> bool:
        return self.part + 1 == len(self.parts)


def new_job(catalogue: Catalogue, source: str, force: bool) -> Job:
    project = catalogue.project
    text = read_source(catalogue, source)
    filed = catalogue.cards.get(source)
    if filed and not force and not is_intact(project, filed, source, text):
        fix = f"Restore it, or run: tenure ingest {source} --accept (or --force, to merge it as it is)"
        raise TenureError("raw-changed", f"{source} has changed since it was filed.", fix, path=source)
    card = card_for(Change(project), catalogue, source, text)
    return Job(source=source, card=card.path, text=text, card_text=card.text, force=force)


def card_for(change: Change, catalogue: Catalogue, source: str, text: str) -> Card:
    """The source's card, or else the one that filing would give it. Nothing is written."""
    if card := catalogue.cards.get(source):
        return Card(card.path, change.read(card.path))
    vault = catalogue.vault_of(source)
    path = cards.new_card_path(change, vault, source)
    return Card(path, cards.filed_card(change.project.language, vault, source, text))


def read_source(catalogue: Catalogue, source: str) -> str:
    text = catalogue.project.read(source)
    if not text.strip():
        raise TenureError("empty", f"{source} is empty.", "Fill it in or delete it.", path=source)
    return text


def source_warnings(project: Project, source: str, text: str) -> list[str]:
    """What `add` would have said of a file that was put straight into `raw/`."""
    warnings = []
    if secret := secret_warning(text, source):
        warnings.append(secret)
    way_out = f"save it as UTF-8 and run: tenure ingest {quoted(source)} --force"
    return warnings + guess_warnings(project.data(source), source, way_out)
