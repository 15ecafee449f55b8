"""`upgrade`: a three-way merge of what the template rendered last, what it renders now, and the user's files."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher, unified_diff
from itertools import product
from typing import NamedTuple

from tenure.errors import TenureError
from tenure.lint.encodings import guessed_code_pages
from tenure.scaffold import settings
from tenure.scaffold.base import BASE, Base, kind_of, read_base, write_base
from tenure.scaffold.cautions import runs_from_cache
from tenure.scaffold.migrations import migrate
from tenure.scaffold.place import add_entries, move, place, remove_entries, take_out
from tenure.scaffold.render import ANSWERS, answers_text, is_seed, read_answers, render
from tenure.text.decode import decode
from tenure.text.merge import merge
from tenure.vault import blocks, indexes, journal, personal
from tenure.vault.catalogue import Catalogue, load_catalogue
from tenure.vault.change import Change, changing, refuse_newer
from tenure.vault.config import parse_config
from tenure.vault.instructions import split_critical, with_critical
from tenure.vault.local import CONFIG
from tenure.vault.project import Project

BESIDE = ".tenure-new"  # on a conflict, our version goes beside the user's file with this ending
RENAME_LIKENESS = 0.6


@dataclass(frozen=True)
class Upgraded:
    updated: list[str]
    conflicts: list[str]
    renamed: dict[str, str]
    kept: list[str]  # dropped from the template, but edited by the user
    migrated: list[int]
    guessed: dict[str, str]  # code pages by file, where the release before may have guessed another
    diff: str


class Rename(NamedTuple):
    """A file that may have been renamed. The likeliest sorts last."""

    likeness: float
    same_top_folder: bool
    old: str
    new: str


def upgrade(project: Project, dry_run: bool) -> Upgraded:
    refuse_newer(project)
    if dry_run:
        change = Change(project)
        done = _upgrade(change)
        journal.verify(project, change.edits())
        return done
    with changing(project, "upgrade") as change:
        done = _upgrade(change)
        if done.updated:
            change.log(project.main, "upgrade", ", ".join(done.updated))
    personal.remember_interpreter(replace=not runs_from_cache())
    return done


def _upgrade(change: Change) -> Upgraded:
    if not change.exists(BASE):
        cause = f"{BASE} is missing, so there is nothing to merge against."
        raise TenureError("bad-base", cause, "Run: tenure init", path=BASE)
    migrated = migrate(change)
    project = parse_config(change.project.root, change.read(CONFIG))
    answers = read_answers(project)
    base = read_base(change)
    rendered = render(project, answers)

    renamed = _follow_renames(change, base, rendered)
    kept = _drop_old_files(change, base, rendered)
    conflicts = _update_files(change, base, rendered)
    write_base(change, base)
    if f"language: {answers.language}\n" not in change.read(ANSWERS):
        change.write(ANSWERS, answers_text(answers))

    edits = change.edits()
    edits.pop(BASE, None)
    catalogue = load_catalogue(project, keep=False)
    _refresh_indexes(change, catalogue, edits)
    return Upgraded(
        updated=sorted(path for path in edits if not path.endswith(BESIDE)),
        conflicts=conflicts,
        renamed=renamed,
        kept=kept,
        migrated=migrated,
        guessed=_guessed_code_pages(catalogue) if migrated else {},
        diff=_diff(edits),
    )


def _follow_renames(change: Change, base: Base, rendered: dict[str, str]) -> dict[str, str]:
    """Move the files that the template renamed, and give each one's new name by its old.

    As in git, a file that went and a similar one that came are one file.
    """
    renamed = {}
    for rename in sorted(_possible_renames(base, rendered), reverse=True):
        if rename.old not in base.files or rename.new in base.files or change.exists(rename.new):
            continue
        base.files[rename.new] = base.files.pop(rename.old)
        if change.exists(rename.old):
            move(change, rename.old, rename.new)
            renamed[rename.old] = rename.new
    return renamed


def _possible_renames(base: Base, rendered: dict[str, str]) -> Iterator[Rename]:
    gone = filter(_is_wholly_ours, base.files.keys() - rendered.keys())
    come = filter(_is_wholly_ours, rendered.keys() - base.files.keys())
    for old, new in product(gone, come):
        matcher = SequenceMatcher(None, base.files[old].split(), rendered[new].split(), autojunk=False)
        likeness = matcher.ratio()
        if likeness > RENAME_LIKENESS:
            same_top_folder = old.split("/")[0] == new.split("/")[0]
            yield Rename(likeness, same_top_folder, old, new)


def _is_wholly_ours(path: str) -> bool:
    return kind_of(path) == "file" and not is_seed(path)


def _drop_old_files(change: Change, base: Base, rendered: dict[str, str]) -> list[str]:
    """Remove what the template no longer has. Gives the files that stay because the user edited them."""
    kept = []
    for path in sorted(base.files.keys() - rendered.keys()):
        old = base.files.pop(path)
        if is_seed(path) or not change.exists(path):
            continue
        if _is_edited(change, path, old):
            kept.append(path)
        elif kind_of(path) == "file":
            change.put(path, None)
        else:
            take_out(change, base, path)
    return kept


def _is_edited(change: Change, path: str, old: str) -> bool:
    text = change.read(path)
    if kind_of(path) == "block":
        return blocks.get(text, path) != old.rstrip("\n")
    return kind_of(path) == "file" and text != old


def _update_files(change: Change, base: Base, rendered: dict[str, str]) -> list[str]:
    """Bring each file to what the template renders now. Gives those with a conflict, new or still waiting."""
    conflicts = []
    for path, ours in rendered.items():
        old = base.files.get(path)
        if old is None:
            _add_file(change, base, path, ours)
        elif is_seed(path):
            continue
        else:
            base.files[path] = ours
            if _was_deleted(change, path, old):
                continue
            _update_file(change, base, path, old, ours)
        if change.exists(path + BESIDE):
            conflicts.append(path)
    return conflicts


def _add_file(change: Change, base: Base, path: str, ours: str) -> None:
    was_theirs = path in base.theirs
    place(change, base, path, ours)
    if path in base.theirs and not was_theirs:  # new to the template, and the user has a file by its name
        change.write(path + BESIDE, ours)


def _was_deleted(change: Change, path: str, old: str) -> bool:
    """Whether the user deleted the file. Settings with no entry of ours were never written."""
    if change.exists(path):
        return False
    return kind_of(path) != "settings" or bool(settings.entries(old, path))


def _update_file(change: Change, base: Base, path: str, old: str, ours: str) -> None:
    kind = kind_of(path)
    if kind == "settings":
        had = settings.entries(old, path)
        has = settings.entries(ours, path)
        remove_entries(change, base, path, [entry for entry in had if entry not in has])
        add_entries(change, base, path, [entry for entry in has if entry not in had])
    elif kind != "line" and old != ours:
        merged = _merged(change.read(path), path, old, ours)
        if merged is None:  # the user's file stays as it is, since an agent would obey conflict markers
            change.write(path + BESIDE, ours)
        else:
            change.write(path, merged)


def _merged(text: str, path: str, old: str, ours: str) -> str | None:
    """The user's text with the template's changes in it, or None on a conflict."""
    if kind_of(path) == "file":
        return merge(old, text, ours)
    block = blocks.get(text, path)
    if not block:  # the user took our block out
        return text
    theirs, rules = split_critical(block)
    merged = merge(old.rstrip("\n"), theirs, ours.rstrip("\n"))
    if merged is None:
        return None
    if rules:
        merged = with_critical(merged, rules)
    return blocks.put(text, path, merged)


def _refresh_indexes(change: Change, old: Catalogue, edits: journal.Edits) -> None:
    """Rewrite the indexes, if a page came or went."""
    files: dict[str, str | None] = {}
    for path, (before, after) in edits.items():
        if after is None:
            files[path] = None
        elif before is None:
            files[path] = change.read(path)
    new = old.with_files(files)
    if new.pages.keys() == old.pages.keys():
        return
    for vault in old.project.vaults:
        indexes.follow(change, new, vault)


def _guessed_code_pages(catalogue: Catalogue) -> dict[str, str]:
    found: dict[str, str] = {}
    for vault in catalogue.project.vaults:
        found |= guessed_code_pages(catalogue, vault)
    return found


def _diff(edits: journal.Edits) -> str:
    lines: list[str] = []
    for path, (before, after) in sorted(edits.items()):
        old = decode(before or b"", path).splitlines()
        new = decode(after or b"", path).splitlines()
        lines += unified_diff(old, new, f"a/{path}", f"b/{path}", lineterm="")
    return "".join(f"{line}\n" for line in lines)
