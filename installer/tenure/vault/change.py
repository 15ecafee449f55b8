"""The one way to write to a project: gather edits under the lock, then commit them whole."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

from tenure import limits
from tenure.errors import TenureError
from tenure.text.clock import today
from tenure.text.decode import decode, encode_like, read_bytes
from tenure.text.escapes import inert
from tenure.text.tokens import one_line
from tenure.vault import blocks, history, journal
from tenure.vault.copies import followed
from tenure.vault.files import INSTRUCTIONS
from tenure.vault.instructions import L0
from tenure.vault.local import CONFIG
from tenure.vault.locks import writing
from tenure.vault.project import FORMAT, Project, Vault


class Change:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.before: dict[str, bytes | None] = {}
        self.after: dict[str, bytes | None] = {}
        self.derived: set[str] = set()  # files that undo regenerates or appends to, and does not restore
        self.logged: list[str] = []
        self._real_name = cache(project.real_name)  # asked for at every step; the commit looks again

    def data(self, path: str) -> bytes | None:
        """The file as this change would leave it."""
        path = self._real(path)
        if path not in self.before:
            file = self.project.root / path
            self.before[path] = read_bytes(file, path, limits.ORIGINAL_BYTES) if file.exists() else None
        return self.after.get(path, self.before[path])

    def exists(self, path: str) -> bool:
        path = self._real(path)
        if path in self.after:
            return self.after[path] is not None
        return (self.project.root / path).exists()

    def read(self, path: str) -> str:
        return decode(self.data(path) or b"", path)

    def write(self, path: str, text: str, derived: bool = False) -> None:
        """Write text in the file's own encoding. In a derived file, what does not fit that is escaped, not refused."""
        old = self.data(path)
        if old is not None and decode(old, path) == text:
            return
        self.put(path, encode_like(text, old, path, escape=derived))
        if derived:
            self.derived.add(self._real(path))

    def put(self, path: str, data: bytes | None) -> None:
        """Write these very bytes; None deletes the file."""
        self.data(path)
        self.after[self._real(path)] = data

    def delete_record(self, path: str) -> None:
        """Delete a file of the history, which may be larger than any that we would read."""
        self.before[self._real(path)] = journal.contents(self.project.file(path))
        self.put(path, None)

    def log(self, vault: Vault, operation: str, title: str, *details: str) -> None:
        self.log_each(vault, operation, [title], *details)

    def log_each(self, vault: Vault, operation: str, titles: list[str], *details: str) -> None:
        """An entry for each title. The log is long, so it is rewritten once for all of them."""
        headings = [f"{operation} | {inert(one_line(title))}" for title in titles]
        self.log_headings(vault, headings, *details)

    def log_headings(self, vault: Vault, headings: list[str], *details: str) -> None:
        listed = "".join(f"- {inert(one_line(detail))}\n" for detail in details)
        entries = "\n".join(f"## [{today()}] {heading}\n{listed}" for heading in headings)
        path = vault.page("log.md")
        text = self.read(path) or "# Log\n"
        self.write(path, text + blocks.glue(text) + entries, derived=True)
        self.logged += headings

    def edits(self) -> journal.Edits:
        """The files whose bytes would differ. Whatever changes our block in L0 changes its copies too."""
        planned = dict(self.after)
        for path, text in self._following_copies().items():
            planned[path] = encode_like(text, self.data(path), path)
        edits = {}
        for path, after in planned.items():
            before = self.before[path]
            if after != before:
                edits[path] = journal.Edit(before, after)
        return edits

    def copies(self) -> list[str]:
        """The instruction files at the root, other than L0, that hold our block."""
        names = {file.name for file in self.project.root.glob("*")}.union(self.after)
        found = set()
        for name in names:
            with suppress(TenureError, OSError):  # we put no block into a file that we cannot read
                if name.lower() in INSTRUCTIONS and blocks.is_in(self.read(name)):
                    found.add(self._real(name))
        return sorted(found - {self._real(L0)})

    def _following_copies(self) -> dict[str, str]:
        """The new text of each copy that has yet to follow what this change does to our block in L0."""
        l0 = self.project.name_of(self.project.root / L0) or L0
        if l0 not in self.after:
            return {}
        old = self._block_before(l0)
        new = blocks.get(self.read(l0), l0)
        if not new or new == old:
            return {}
        texts = {}
        for path in self.copies():
            text = self.read(path)
            copy = blocks.get(text, path)
            if not copy or copy != self._block_before(path):  # this change has seen to it, as `undo` does
                continue
            if (block := followed(copy, path, old, new)) != copy:
                texts[path] = blocks.put(text, path, block)
        return texts

    def _block_before(self, path: str) -> str:
        return blocks.get(decode(self.before[path] or b"", path), path) or ""

    def _real(self, path: str) -> str:
        """The path with symlinks resolved, so that two names for one file make one edit."""
        return self._real_name(path) or "."


@contextmanager
def changing(project: Project, command: str | None) -> Iterator[Change]:
    """A change that is committed when the block ends. `command` names it in `undo --list`; None keeps no way back."""
    refuse_newer(project)
    with writing(project):
        journal.roll_back(project)
        change = Change(project)
        yield change
        if not change.edits():
            return
        if command:
            _keep_undo(change, command)
        journal.commit(project, change.edits())
        history.prune(project)


def refuse_newer(project: Project) -> None:
    if project.format > FORMAT:
        cause = f"{CONFIG} has format {project.format}, and this Tenure writes only {FORMAT}."
        raise TenureError("newer-format", cause, "Install a newer Tenure.", path=CONFIG)


def _keep_undo(change: Change, command: str) -> None:
    """Add the way back as one more file of the change, so that it lands with it or not at all."""
    edits = {path: edit for path, edit in change.edits().items() if path not in change.derived}
    if edits:
        change.put(*history.new_record(history.UNDO, command, today(), change.logged, edits))
