"""The parsed pages that one machine keeps between commands. Marshal takes only plain tuples, so pages become rows."""

from typing import NamedTuple

from tenure import limits
from tenure.errors import TenureError
from tenure.text.decode import decode, guessed_code_page, read_bytes
from tenure.vault import files, local
from tenure.vault.page import Page, parse_page
from tenure.vault.project import Project

CACHE = f"{local.CACHE}/catalogue"


class Parsed(NamedTuple):
    stamps: dict[str, int]
    pages: dict[str, Page]


def load(project: Project) -> Parsed:
    """What `refreshed` kept; nothing if the cache is missing or damaged."""
    stamps, rows = local.load(str(project.root / CACHE)) or ({}, [])
    return Parsed(stamps, {page.path: page for page in map(Page._make, rows)})


def refreshed(project: Project, known: Parsed, keep: bool) -> Parsed:
    """The pages as the files are now. Only changed files are parsed again; with `keep`, the result is cached."""
    stamps = files.all_page_files(project)
    if stamps == known.stamps:
        return known
    pages = {}
    parsed = 0
    for path in sorted(stamps):
        if known.stamps.get(path) == stamps[path]:
            pages[path] = known.pages[path]
        else:
            pages[path] = _read(project, path, stamps)
            parsed += 1
    # Parsing a few pages again costs less than saving ten thousand.
    only_a_few = 0 < parsed * 200 <= len(pages)
    if keep and not only_a_few:
        rows = [tuple(page) for page in pages.values()]
        local.save(str(project.root / CACHE), (stamps, rows))
    return Parsed(stamps, pages)


def _read(project: Project, path: str, stamps: dict[str, int]) -> Page:
    """The page as it is on disk. Its entry in `stamps` is replaced by one that is fit to keep."""
    file = project.root / path
    try:
        stamps[path] = local.settled_stamp(file.stat())
        data = read_bytes(file, path, limits.PAGE_BYTES)
        page = parse_page(path, decode(data, path))
        return page._replace(code_page=guessed_code_page(data, path))
    except TenureError as error:
        cause = error.message
    except OSError as error:
        cause = f"{path}: {error.strerror}"
    return Page(path=path, title=file.stem, problem=f"unreadable: {cause}")
