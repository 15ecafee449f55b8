"""Files whose code page is a guess. After a wrong one, search misses a page's words and a keyword never matches."""

from collections.abc import Iterator
from contextlib import suppress

from tenure.errors import TenureError
from tenure.lessons.store.inbox import inbox_path
from tenure.lessons.store.triggers import routing_path
from tenure.lint.finding import Finding, warning
from tenure.text.decode import guessed_code_page
from tenure.vault.catalogue import Catalogue
from tenure.vault.project import Project, Vault


def encoding_findings(catalogue: Catalogue, vault: Vault) -> Iterator[Finding]:
    for path, code_page in guessed_code_pages(catalogue, vault).items():
        message = f"the file is not UTF-8, and was read as {code_page}, which is a guess. Save it as UTF-8."
        yield warning("encoding", path, 1, message)


def guessed_code_pages(catalogue: Catalogue, vault: Vault) -> dict[str, str]:
    """By path, for the vault's pages and, in the main one, the triggers and the inbox."""
    project = catalogue.project
    found = {page.path: page.code_page for page in catalogue.of(vault)}
    if vault == project.main:
        for path in (routing_path(project), inbox_path(project)):
            found[path] = _code_page(project, path)
    return {path: code_page for path, code_page in found.items() if code_page}


def _code_page(project: Project, path: str) -> str:
    with suppress(TenureError, OSError):  # the lessons' checks report a file that cannot be read
        return guessed_code_page(project.data(path), path)
    return ""
