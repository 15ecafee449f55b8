"""A project, its vaults and its settings. Paths are strings with forward slashes, relative to the project's root."""

import os
import posixpath
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from tenure import limits
from tenure.errors import TenureError, WrongCall
from tenure.text.decode import decode, read_bytes
from tenure.vault.local import CONFIG

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

FORMAT = 2
KNOWLEDGE = {"sources": "source", "entities": "entity", "concepts": "concept", "analyses": "analysis"}
KNOW_HOW = {"rules": "rule", "references": "reference", "architecture": "architecture", "workflows": "workflow"}
WRITE_IGNORE = 'Write a list of paths as in .gitignore, such as ignore: ["wiki/archive/", "*.draft.md"]'


def join(*parts: str) -> str:
    path = posixpath.normpath(posixpath.join(*parts))
    if path == ".":
        return ""
    return path


def under(path: str, folder: str) -> bool:
    return not folder or path.startswith(folder + "/") or path == folder


def relative(path: str, folder: str) -> str:
    """`path` as seen from a folder that holds it."""
    if not folder:
        return path
    return path[len(folder) + 1 :]


@dataclass(frozen=True)
class Vault:
    name: str
    wiki: str
    raw: str
    writable: tuple[str, ...] = tuple(KNOWLEDGE)
    adopted: bool = False  # its pages may predate our schema

    @cached_property
    def home(self) -> str:
        """The folder that holds `raw/`, `wiki/` and SCHEMA.md."""
        return posixpath.commonpath([self.wiki, posixpath.dirname(self.raw)])

    @property
    def memory(self) -> str:
        """The folder of the inbox and the revoked rules."""
        return join(self.home, "memory")

    def page(self, name: str) -> str:
        return join(self.wiki, name)

    def folder_of(self, path: str) -> str:
        """The top folder of the wiki that a page is in, or nothing for a page at its top."""
        folder, slash, _ = relative(path, self.wiki).partition("/")
        return folder if slash else ""


@dataclass(frozen=True)
class Project:
    root: Path
    vaults: tuple[Vault, ...]
    format: int = FORMAT
    language: str = "en"
    inbox_max: int = 20
    inbox_days: int = 30
    l0_budget: int = 500
    route_budget: int = 600
    index_budget: int = 300
    descriptions: dict[str, str] = field(default_factory=dict)  # of wikis and their folders, by path
    ignore: tuple[str, ...] = ()  # patterns, as in .gitignore

    @property
    def main(self) -> Vault:
        """The vault that lessons and routing belong to."""
        return self.vaults[0]

    def vault(self, name: str) -> Vault:
        for vault in self.vaults:
            if vault.name.lower() == name.lower():
                return vault
        names = ", ".join(vault.name for vault in self.vaults)
        raise WrongCall(f"There is no vault named {name!r}.", f"Choose from: {names}.")

    def vault_of(self, path: str) -> Vault | None:
        """The vault whose wiki or raw folder holds the path; where they nest, the innermost."""
        found = None
        longest = 0
        for vault in self.vaults:
            for top in (vault.wiki, vault.raw):
                if len(top) >= longest and under(path, top):
                    found = vault
                    longest = len(top)
        return found

    def ignores(self, path: str) -> bool:
        """Whether the config has lint and search leave this path out."""
        return bool(self.ignore) and self._ignored.match_file(path)

    def without_ignored(self, stamps: dict[str, int]) -> dict[str, int]:
        if not self.ignore:
            return stamps
        return {path: stamp for path, stamp in stamps.items() if not self.ignores(path)}

    @cached_property
    def _ignored(self) -> "GitIgnoreSpec":
        from pathspec import GitIgnoreSpec  # slow to import, and most projects ignore nothing

        try:
            return GitIgnoreSpec.from_lines(self.ignore)
        except (ValueError, re.error) as error:
            raise bad_config(f"has a wrong pattern in `ignore` ({error})", WRITE_IGNORE) from None

    def name_of(self, path: str | Path) -> str | None:
        """The project's name for a path on disk, or None if it lies outside."""
        real = os.path.realpath(path) + os.sep
        top = os.path.join(self.root, "")
        if not real.startswith(top):
            return None
        return real[len(top) : -1].replace(os.sep, "/")

    def file(self, path: str) -> Path:
        """Where `path` really is."""
        return self.root / self.real_name(path)

    def real_name(self, path: str) -> str:
        """The path with symlinks resolved. No committed name or symlink may lead out of the project, or into `.git`."""
        name = self.name_of(os.path.join(self.root, path))
        if name is None or ".git" in name.lower().split("/"):
            cause = f"{path} leads outside the project."
            raise TenureError("outside", cause, "Replace the link with a real file.", path=path)
        return name

    def data(self, path: str, limit: int = limits.SOURCE_BYTES) -> bytes:
        """The file's bytes; a missing file is empty."""
        try:
            return read_bytes(self.file(path), path, limit)
        except FileNotFoundError:
            return b""

    def read(self, path: str, limit: int = limits.SOURCE_BYTES) -> str:
        return decode(self.data(path, limit), path)


def bad_config(cause: str, way_out: str) -> TenureError:
    return TenureError("bad-config", f"{CONFIG} {cause}.", f"{way_out}.", path=CONFIG)
