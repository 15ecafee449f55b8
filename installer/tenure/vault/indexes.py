"""`index.md`, `_index.md` and the fields of a page that code owns."""

from tenure.text.markdown import plain
from tenure.text.tokens import one_line, tokens
from tenure.vault import blocks, frontmatter
from tenure.vault.catalogue import Catalogue
from tenure.vault.change import Change
from tenure.vault.links import find_links, link_to
from tenure.vault.page import Page
from tenure.vault.project import KNOW_HOW, KNOWLEDGE, Vault, relative

CONTENTS_TOKENS = 220  # leaves room under 300 for the file's own heading
FOLDERS = {
    "sources": "one card for each saved chat or document",
    "entities": "systems, services, people and teams",
    "concepts": "ideas, terms and decisions",
    "analyses": "comparisons and worked answers",
    "rules": "lessons that proved true",
    "references": "facts about APIs and tools",
    "architecture": "how the project is built",
    "workflows": "how things are done here",
}


def refresh(change: Change, catalogue: Catalogue, vault: Vault, catalogue_too: bool = True) -> None:
    """Bring both indexes of a vault up to date. What a person wrote around our block stays."""
    path = vault.page("index.md")
    text = change.read(path)
    kept = listed_by_hand(catalogue, vault, text)
    pages = [page for page in catalogue.of(vault) if page.path not in kept]
    if catalogue_too and (pages or not kept or blocks.span(text, path)):
        _put(change, path, text or "# Index\n", _catalogue(pages, vault))
    path = vault.page("_index.md")
    text = change.read(path)
    if not text or blocks.span(text, path):
        _put(change, path, text or "# Contents\n", _contents(catalogue, vault))


def listed_by_hand(catalogue: Catalogue, vault: Vault, index: str) -> set[str]:
    """Pages that the user's own part of the index reaches, also by way of their folders' indexes."""
    path = vault.page("index.md")
    pending = [(path, find_links(index.replace(blocks.get(index, path) or "", "")))]
    listed: set[str] = set()
    while pending:
        origin, links = pending.pop()
        for target, _ in links:
            found = catalogue.resolve(target, origin)
            if found in catalogue.pages and found not in listed:
                listed.add(found)
                if catalogue.pages[found].name in ("index", "_index"):
                    pending.append((found, catalogue.pages[found].links))
    return listed


def wrong_count(catalogue: Catalogue, page: Page) -> int | None:
    """The true `source_count`, if the page says otherwise. Another tool's count stands until we cite there."""
    if page.is_card or not (page.citations or (page.source_count and not catalogue.vault_of(page.path).adopted)):
        return None
    count = len(catalogue.cards_cited(page))
    return count if str(count) != (page.source_count or "0") else None


def counted(catalogue: Catalogue, page: Page, text: str) -> str:
    """The page's text with `source_count` and `contested` true to what it says."""
    if (count := wrong_count(catalogue, page)) is not None:
        text = frontmatter.set_fields(text, source_count=count)
    if page.contradictions and page.contested != page.flagged:
        text = frontmatter.set_fields(text, contested=page.contested)
    return text


def _put(change: Change, path: str, text: str, lines: list[str]) -> None:
    change.write(path, blocks.put(text, path, "\n".join([blocks.BEGIN, *lines, blocks.END])), derived=True)


def _catalogue(pages: list[Page], vault: Vault) -> list[str]:
    folders: dict[str, list[str]] = {}
    for page in sorted(pages, key=lambda page: page.path):
        about = page.description or ("" if page.title == page.name else page.title)
        line = f"- {link_to(relative(page.path, vault.wiki))}" + (f": {plain(about, 160)}" if about else "")
        folders.setdefault(vault.folder_of(page.path), []).append(line)
    lines = folders.pop("", [])
    for folder in sorted(folders, key=_usual_order):
        lines += ["", f"## {plain(folder)}", *folders[folder]]
    return lines


def _contents(catalogue: Catalogue, vault: Vault) -> list[str]:
    """It names folders and holds no counts, so it stays small and two branches seldom both change it."""
    folders = {vault.folder_of(page.path) for page in catalogue.of(vault)} - {""}
    lines = ["Search with `tenure search`. Every page is listed in `index.md`."]
    for folder in sorted(folders if vault.adopted else folders | set(vault.writable), key=_usual_order):
        about = catalogue.project.descriptions.get(vault.page(folder)) or FOLDERS.get(folder, "")
        line = f"- `{one_line(folder, 40)}/`" + (f": {plain(about, 70)}" if about else "")
        if tokens("\n".join([*lines, line])) > CONTENTS_TOKENS:
            return [*lines, "- and more folders"]
        lines.append(line)
    return lines


def _usual_order(folder: str) -> tuple[int, str]:
    usual = [*KNOWLEDGE, *KNOW_HOW]
    return usual.index(folder) if folder in usual else len(usual), folder
