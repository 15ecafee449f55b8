"""Whether a raw file still says what it said when its card was written. A formatter may have been over it since."""

from collections.abc import Iterator
from contextlib import suppress

from tenure.errors import TenureError
from tenure.text.decode import decode, every_reading
from tenure.text.wording import wording
from tenure.vault import frontmatter
from tenure.vault.catalogue import load_catalogue
from tenure.vault.change import Change
from tenure.vault.git import earlier_versions
from tenure.vault.page import Page, digest
from tenure.vault.project import Project


def hashes(text: str) -> dict[str, str]:
    """The fields by which a card knows its source. Whatever writes one writes both."""
    return {"sha256": digest(text), "words_sha256": words_digest(text)}


def words_digest(text: str) -> str:
    return digest(wording(text))


def is_intact(project: Project, card: Page, raw: str, text: str) -> bool:
    """Whether `text`, which the raw file holds today, has the words that the card was made from."""
    if card.sha256.lower() in ("", digest(text)):
        return True
    return _was_only_formatted(project, card, raw, text) or bool(filed_reading(project, card, raw))


def filed_reading(project: Project, card: Page, raw: str) -> str:
    """The raw file in the encoding that gives the card's hash; empty if none does.

    A code page is a guess, and the release that wrote the card may have made another.
    """
    with suppress(TenureError, OSError):  # lint reports a file that is missing or cannot be read
        for text in every_reading(project.data(raw)):
            if digest(text) == card.sha256.lower():
                return text
    return ""


def add_words_hashes(change: Change) -> None:
    """Give `words_sha256` to each card that has only `sha256`, unless its source has changed."""
    project = change.project
    for raw, card in load_catalogue(project).cards.items():
        if card.words_sha256 or not card.sha256 or card.problem:
            continue
        with suppress(TenureError, OSError):  # lint reports a file that is missing or cannot be read
            text = project.read(raw)
            if is_intact(project, card, raw, text):
                change.write(card.path, frontmatter.set_fields(change.read(card.path), words_sha256=words_digest(text)))


def _was_only_formatted(project: Project, card: Page, raw: str, text: str) -> bool:
    if card.words_sha256:
        return card.words_sha256 == words_digest(text)
    for earlier in _earlier_texts(project, raw, text):
        if digest(earlier) == card.sha256.lower():
            return wording(earlier) == wording(text)
    return False


def _earlier_texts(project: Project, raw: str, text: str) -> Iterator[str]:
    """What the file may have held before it was formatted: the same with another ending, or a version in git."""
    for ending in ("", "\n", "\n\n"):
        yield text.rstrip("\n") + ending
    for data in earlier_versions(project.root, raw):
        with suppress(TenureError):
            yield decode(data, raw)
