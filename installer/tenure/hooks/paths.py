"""The files that a tool touches, by the names that rules know them by."""

import os
from functools import cache

from tenure import limits
from tenure.editors.event import Edit
from tenure.vault import marks


@cache  # a call asks about its file several times
def project_path(root: str, cwd: str, given: str) -> str:
    """The file's path from the project's root, in whichever worktree holds it; nothing if it lies outside."""
    if not given or "\0" in given:
        return ""
    real = real_path(root, cwd, given)
    top = _root_beside(root, real)
    if not real.startswith(top + os.sep):
        return ""
    return real[len(top) + 1 :].replace(os.sep, "/")


def real_path(root: str, cwd: str, given: str) -> str:
    return os.path.realpath(os.path.join(root, cwd, given))


def before_and_after(root: str, cwd: str, edit: Edit) -> tuple[str, str]:
    """The file's text around an edit. The edit is applied in place: its fragment may complete a forbidden line."""
    file = real_path(root, cwd, edit.file)
    before = ""
    if not edit.is_cell and os.path.isfile(file) and os.path.getsize(file) <= limits.HOOK_BYTES:
        before = marks.note_of(file).replace("\r\n", "\n")
    after = before if edit.content is None else edit.content
    for old, new, everywhere in edit.replacements:
        if not old or old not in after:
            before += f"\n{old}"
            after += f"\n{new}"
        elif everywhere:
            after = after.replace(old, new)
        else:
            after = after.replace(old, new, 1)
    return before, after


def _root_beside(root: str, file: str) -> str:
    """The project's root in the checkout that holds the file, if that is another checkout of the same repository."""
    ours = _checkout(root)
    theirs = _checkout(os.path.dirname(file))
    if ours and theirs and ours != theirs and _repository(ours) == _repository(theirs):
        return theirs + root[len(ours) :]
    return root


@cache  # an edit asks about the root and its own folder several times
def _checkout(folder: str) -> str:
    """The top of the checkout around a folder. A submodule counts as part of the one around it."""
    while folder != os.path.dirname(folder):
        if os.path.isdir(f"{folder}/.git") or os.path.isfile(f"{_git_folder(folder)}/commondir"):
            return folder
        folder = os.path.dirname(folder)
    return ""


def _git_folder(checkout: str) -> str:
    """In a linked worktree, `.git` is a file that names the folder."""
    named = marks.note_of(f"{checkout}/.git").removeprefix("gitdir:").strip()
    return os.path.join(checkout, named or ".git")


def _repository(checkout: str) -> str:
    folder = _git_folder(checkout)
    return os.path.realpath(os.path.join(folder, marks.note_of(f"{folder}/commondir").strip()))
