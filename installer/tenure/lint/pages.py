"""Faults in pages, their links and the index."""

import re
from collections.abc import Iterable, Iterator

from tenure.errors import TenureError
from tenure.lint.finding import Finding, error, warning
from tenure.vault import blocks, files, indexes
from tenure.vault.catalogue import Catalogue
from tenure.vault.links import Link, find_links, link_to
from tenure.vault.page import Page, marker_line
from tenure.vault.project import KNOW_HOW, Vault, join, relative

FIX = "Run: tenure lint --fix"
CONFLICT = "git's conflict markers are still here."


def page_findings(catalogue: Catalogue, vault: Vault, page: Page) -> Iterator[Finding]:
    if page.marker_line:
        yield error("conflict-marker", page.path, page.marker_line, f"{CONFLICT} Keep the right text and delete them.")
    elif page.problem:
        # We read what we can of a broken header, so in a wiki that another tool wrote it is no error.
        level = warning if vault.adopted and not page.problem.startswith("unreadable") else error
        yield level("bad-front-matter", page.path, page.problem_line, page.problem.removesuffix(".") + ".")
    elif not page.type and not vault.adopted:
        yield warning("bad-front-matter", page.path, 1, "the page has no `type`. See SCHEMA.md.")
    if None in catalogue.targets(page):
        yield from broken_links(catalogue, page.path, page.links)
    if (count := indexes.wrong_count(catalogue, page)) is not None:
        message = f"source_count is {page.source_count or 'missing'}, but the page cites {count}. {FIX}"
        yield warning("source-count", page.path, 1, message)


def broken_links(catalogue: Catalogue, path: str, links: Iterable[Link]) -> Iterator[Finding]:
    for target, line in links:
        if not catalogue.resolve(target, path):
            shown = target.removeprefix("./") if target.startswith((".", "/")) else f"[[{target}]]"
            yield error("broken-link", path, line, f"{shown} leads nowhere. Correct the link or write the page.")


def orphans(catalogue: Catalogue, vault: Vault) -> Iterator[Finding]:
    """Links from an index do not count: it lists every page, and would hide every orphan."""
    linking = [page for page in catalogue.pages.values() if page.name not in ("index", "_index")]
    linked = {found for page in linking for found in catalogue.targets(page) if found != page.path}
    linked |= {catalogue.resolve(name, page.path) for page in linking if not page.is_card for name in page.sources}
    for page in catalogue.of(vault):
        if page.path not in linked and not page.is_card and page.name not in ("index", "_index"):
            folder = vault.folder_of(page.path)
            if folder and folder not in KNOW_HOW:
                yield warning("orphan", page.path, 1, "no page links here. Link it from a related page.")


def index_findings(catalogue: Catalogue, vault: Vault) -> Iterator[Finding]:
    path = vault.page("index.md")
    try:
        text = catalogue.project.read(path)
        block = blocks.get(text, path) or ""
    except TenureError as failure:
        yield error("not-indexed", path, 1, failure.message)
        return
    yield from broken_links(catalogue, path, find_links(text.replace(block, "\n" * block.count("\n"))))
    by_hand = indexes.listed_by_hand(catalogue, vault, text)
    listed = {found[1]: found.start() for found in re.finditer(r"^- (\[\[.*?\]\]|\[.*?\]\(.*?\))", block, re.M)}
    for page in catalogue.of(vault):
        missing = listed.pop(link_to(relative(page.path, vault.wiki)), None) is None and page.path not in by_hand
        if missing and (block or not vault.adopted):
            yield warning("not-indexed", page.path, 1, f"the page is not in {path}. {FIX}")
    for link, offset in listed.items():
        line = text.count("\n", 0, text.find(block) + offset) + 1
        yield warning("broken-link", path, line, f"{link} is gone. {FIX}")


def marker_findings(catalogue: Catalogue, vault: Vault) -> Iterator[Finding]:
    """In the files that are not pages."""
    ours = [vault.page(name) for name in files.BOOKKEEPING] + [join(vault.home, "memory/inbox.md")]
    for path in dict.fromkeys([*ours, join(vault.home, "SCHEMA.md"), "AGENTS.md", "CLAUDE.md"]):
        try:
            if line := marker_line(catalogue.project.read(path)):
                yield error("conflict-marker", path, line, f"{CONFLICT} {FIX if path in ours else 'Resolve them.'}")
        except TenureError:
            continue  # whichever check reads this file says why it cannot
