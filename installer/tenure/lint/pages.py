"""Faults in pages, their links and the index."""

import re
from collections.abc import Iterable, Iterator

from tenure.editors.known import instruction_files
from tenure.errors import TenureError
from tenure.lint.finding import FIX, Finding, error, warning
from tenure.text.decode import encoding_of
from tenure.text.tokens import counted
from tenure.vault import blocks, files, indexes
from tenure.vault.catalogue import Catalogue
from tenure.vault.links import Link, find_links, link_to
from tenure.vault.local import CONFIG
from tenure.vault.page import Page, marker_line
from tenure.vault.project import KNOW_HOW, Vault, join, relative

CONFLICT = "git's conflict markers are still here."
INDEX_NAMES = ("index", "_index")
BLANK = re.compile(r"\{\{|<%|\$\{")
LISTED_LINK = re.compile(r"^- (\[\[.*?\]\]|\[.*?\]\(.*?\))", re.M)


def page_findings(catalogue: Catalogue, vault: Vault, page: Page) -> Iterator[Finding]:
    if page.marker_line:
        yield error("conflict-marker", page.path, page.marker_line, f"{CONFLICT} Keep the right text and delete them.")
    elif page.problem:
        yield _header_finding(vault, page)
    elif not page.type and not vault.adopted:
        yield warning("bad-front-matter", page.path, 1, "the page has no `type`. See SCHEMA.md.")
    if page.second_header_line:
        message = "a second front matter starts here, and its fields are not read. Move them into the first."
        yield warning("bad-front-matter", page.path, page.second_header_line, message)
    if None in catalogue.targets(page):
        yield from broken_links(catalogue, page.path, _meant_for_pages(vault, page.links))


def wrong_counts(catalogue: Catalogue, vault: Vault) -> Iterator[Finding]:
    for page in catalogue.of(vault):
        cited = indexes.wrong_count(catalogue, page)
        if cited is not None:
            message = f"source_count is {page.source_count or 'missing'}, but the page cites {cited}. {FIX}"
            yield warning("source-count", page.path, 1, message)


def broken_links(catalogue: Catalogue, path: str, links: Iterable[Link]) -> Iterator[Finding]:
    for link in links:
        if not catalogue.resolve(link.target, path):
            message = f"{_as_written(link.target)} leads nowhere. Correct the link or write the page."
            yield error("broken-link", path, link.line, message)


def site_links(catalogue: Catalogue, vault: Vault) -> Iterator[Finding]:
    """One warning for all the links such as `/login` that came into an adopted wiki with clipped web pages."""
    if not vault.adopted:
        return
    found = []
    for page in catalogue.of(vault):
        targets = catalogue.targets(page)
        if None in targets and not catalogue.project.ignores(page.path):
            dead = [link for link, target in zip(page.links, targets, strict=True) if target is None]
            found += [(page.path, link) for link in dead if _is_site_path(link.target)]
    if found:
        path, link = found[0]
        cause = f"{link.target} looks like a path on a website, not a page ({counted(len(found), 'such link')} in all)."
        yield warning("broken-link", path, link.line, f"{cause} Give the whole address, or see `ignore` in {CONFIG}.")


def orphans(catalogue: Catalogue, vault: Vault) -> Iterator[Finding]:
    linked = _linked_pages(catalogue)
    for page in catalogue.of(vault):
        if page.path in linked or page.is_card or page.name in INDEX_NAMES:
            continue
        folder = vault.folder_of(page.path)
        if folder and folder not in KNOW_HOW:
            yield warning("orphan", page.path, 1, "no page links here. Link it from a related page.")


def index_findings(catalogue: Catalogue, vault: Vault, warnings: bool) -> Iterator[Finding]:
    path = vault.page("index.md")
    try:
        text = catalogue.project.read(path)
        block = blocks.get(text, path) or ""
    except TenureError as failure:
        yield error("not-indexed", path, 1, failure.message)
        return
    outside_block = text.replace(block, "\n" * block.count("\n"))
    yield from broken_links(catalogue, path, _meant_for_pages(vault, find_links(outside_block)))
    if warnings:
        yield from _listing_findings(catalogue, vault, text, block)


def _listing_findings(catalogue: Catalogue, vault: Vault, text: str, block: str) -> Iterator[Finding]:
    """The pages that the index lacks, and the lines of our block whose page is gone."""
    path = vault.page("index.md")
    encoding = encoding_of(catalogue.project.data(path), path)
    by_hand = indexes.listed_by_hand(catalogue, vault, text)
    should_list_all = bool(block) or not vault.adopted
    unclaimed = {found[1]: found.start() for found in LISTED_LINK.finditer(block)}
    for page in catalogue.of(vault):
        link = link_to(relative(page.path, vault.wiki), encoding)
        if link in unclaimed:
            del unclaimed[link]
        elif should_list_all and page.path not in by_hand:
            yield warning("not-indexed", page.path, 1, f"the page is not in {path}. {FIX}")
    block_start = text.find(block)
    for link, offset in unclaimed.items():
        line = text.count("\n", 0, block_start + offset) + 1
        yield warning("broken-link", path, line, f"{link} is gone. {FIX}")


def marker_findings(catalogue: Catalogue, vault: Vault) -> Iterator[Finding]:
    """Git's conflict markers in the files that are not pages."""
    fixes = {vault.page(name): FIX for name in files.BOOKKEEPING}
    fixes[join(vault.home, "memory/inbox.md")] = FIX
    fixes[join(vault.home, "SCHEMA.md")] = "Resolve them."
    for path in instruction_files():
        fixes[path] = "Resolve them. For those among the Critical Rules, first try: tenure lint --fix"
    for path, fix in fixes.items():
        try:
            text = catalogue.project.read(path)
        except TenureError:
            continue  # whichever check reads this file says why it cannot
        if line := marker_line(text):
            yield error("conflict-marker", path, line, f"{CONFLICT} {fix}")


def _meant_for_pages(vault: Vault, links: Iterable[Link]) -> Iterable[Link]:
    """In an adopted wiki, the links without a website's paths and a template's blanks."""
    if not vault.adopted:
        return links
    return [link for link in links if not _is_site_path(link.target) and not BLANK.search(link.target)]


def _is_site_path(target: str) -> bool:
    return target.startswith("/") and not target.lower().endswith(".md")


def _header_finding(vault: Vault, page: Page) -> Finding:
    message = page.problem.removesuffix(".") + "."
    # We read what we can of a broken header, so in a wiki that another tool wrote it is no error.
    if vault.adopted and not page.is_unreadable:
        return warning("bad-front-matter", page.path, page.problem_line, message)
    return error("bad-front-matter", page.path, page.problem_line, message)


def _as_written(target: str) -> str:
    is_markdown_link = target.startswith((".", "/"))
    if is_markdown_link:
        return target.removeprefix("./")
    return f"[[{target}]]"


def _linked_pages(catalogue: Catalogue) -> set[str | None]:
    """What other pages link to, or name in a field. An index does not count: it would hide every orphan."""
    linked: set[str | None] = set()
    for page in catalogue.pages.values():
        if page.name in INDEX_NAMES:
            continue
        linked.update(target for target in catalogue.targets(page) if target != page.path)
        if not page.is_card:
            named = {catalogue.resolve(name, page.path) for name in (*page.sources, *page.header_paths)}
            linked.update(named - {page.path})
    return linked
