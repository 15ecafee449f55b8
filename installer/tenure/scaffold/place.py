"""Putting what the template renders into a project, and taking it out again. Nothing is overwritten here."""

import re

from tenure.scaffold import settings
from tenure.scaffold.base import Base, kind_of
from tenure.scaffold.render import is_seed
from tenure.vault import blocks
from tenure.vault.change import Change

IMPORT_LINE = re.compile(r"^[ \t]*@(?:\./)?AGENTS\.md[ \t]*$", re.M)


def place(change: Change, base: Base, path: str, ours: str) -> None:
    """Add what is missing of one rendered file."""
    kind = kind_of(path)
    if kind == "file":
        if not change.exists(path):
            change.write(path, ours)
        elif path in base.files:
            return
        elif not is_seed(path) and change.read(path) != ours:
            base.theirs = sorted({*base.theirs, path})
            return
        base.theirs = [other for other in base.theirs if other != path]
        base.files[path] = "" if is_seed(path) else ours
        return
    text = change.read(path)
    if kind == "settings":
        add_entries(change, base, path, settings.entries(base.files.get(path, ours), path))
    elif not _span(change, path, text):
        base.shared[path] = {"created": not change.exists(path), "glue": blocks.glue(text)}
        change.write(path, text + blocks.glue(text) + ours)
        base.files[path] = ours
    base.files.setdefault(path, ours)


def add_entries(change: Change, base: Base, path: str, entries: list[settings.Entry]) -> None:
    text = change.read(path)
    if not entries:
        return
    record = base.shared.setdefault(path, {"created": not change.exists(path)})
    if not text.strip():
        record["blank"], text = text, "{}\n"
    for entry in entries:
        text = settings.add(text, path, entry, record)
    change.write(path, text)


def remove_entries(change: Change, base: Base, path: str, entries: list[settings.Entry]) -> None:
    text, record = change.read(path), base.shared.get(path, {})
    if text.strip():
        for entry in reversed(entries):
            text = settings.remove(text, path, entry, record)
        _leave(change, path, record["blank"] if "blank" in record and text == "{}\n" else text, record)


def take_out(change: Change, base: Base, path: str, instead: str = "") -> None:
    """Remove our part of a shared file, leaving it as it was before `place`. `instead` takes a block's place."""
    text, record = change.read(path), base.shared.get(path, {})
    if kind_of(path) == "settings":
        remove_entries(change, base, path, list(record.get("added", [])))
    elif (span := _span(change, path, text)) and (record or kind_of(path) == "block"):
        before, after = text[: span[0]], text[span[1] :].removeprefix("\n")
        if not after and not instead and before.endswith("\n\n"):
            before = before.removesuffix(record.get("glue", ""))
        _leave(change, path, before + instead + after, record)
    base.shared.pop(path, None)


def _leave(change: Change, path: str, text: str, record: settings.Record) -> None:
    if record.get("created") and not text:
        change.put(path, None)
    else:
        change.write(path, text)


def _span(change: Change, path: str, text: str) -> tuple[int, int] | None:
    if kind_of(path) == "block":
        return blocks.span(text, path)
    if change.project.file(path) == change.project.file("AGENTS.md"):
        return 0, 0  # one is a symlink to the other, so there is nothing to import
    return found.span() if (found := IMPORT_LINE.search(text)) else None


def is_placed(change: Change, path: str) -> bool:
    return _span(change, path, change.read(path)) is not None
