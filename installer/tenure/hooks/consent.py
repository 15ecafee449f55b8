"""Only the user changes core rules, so a call that could needs their yes."""

import os
import re
from itertools import pairwise

from tenure.editors.event import Edit, Event, Reply
from tenure.editors.known import instruction_files
from tenure.hooks.paths import before_and_after, project_path
from tenure.hooks.replies import say
from tenure.lessons.routing.shell import LAUNCHER, PRINTERS, SEARCHERS, Command, Step
from tenure.vault import program

# Programs, by which of the files that they are given they change.
CHANGE_ALL = ("tee", "sponge", "rm", "unlink", "mv", "truncate", "patch", "ed", "ex", "sd")
CHANGE_LAST = ("cp", "ln", "install", "rsync")
CHANGE_IN_PLACE = ("sed", "gsed", "perl", "ruby", "awk", "gawk", "yq")
IN_PLACE = r"-[a-zA-Z0-9]*i|--in-?place"


def ask(root: str, event: Event, command: Command) -> Reply:
    """A question for the user, if the call could change core. Where the editor cannot ask, a denial."""
    by_edit = any(_edits_our_block(root, event, edit) for edit in event.edits)
    if not by_edit and not _could_change_core(command):
        return Reply()
    if event.can_ask:
        return Reply(decision="ask", reason=say("ask"))
    if by_edit:
        return Reply(decision="deny", reason=say("cannot-ask-edit"))
    terminal = f"cd {program.quoted(os.path.join(root, event.cwd))} && {command.text}"
    return Reply(decision="deny", reason=say("cannot-ask", command=terminal))


def _edits_our_block(root: str, event: Event, edit: Edit) -> bool:
    path = project_path(root, event.cwd, edit.file)
    if not path or path not in [project_path(root, "", name) for name in instruction_files()]:
        return False
    before, after = before_and_after(root, event.cwd, edit)
    return _block(before) != _block(after)


def _block(text: str) -> str:
    from tenure.errors import TenureError
    from tenure.vault import blocks  # heavy, and needed only for an edit of an instruction file

    try:
        return blocks.get(text.replace("\r\n", "\n").removeprefix("\ufeff"), "") or ""
    except TenureError:  # a marker is lost, so any line may be ours
        return text


def _could_change_core(command: Command) -> bool:
    """A quoted word or a here-document may be a command too, as with `bash -c`."""
    if "tenure" not in command.text and not _names_l0(command.text):
        return False
    if any(_rewrites_l0(step) or _calls_us_on_core(step) for step in command.steps):
        return True
    return any(_could_change_core(Command(inner)) for inner in command.nested())


def _names_l0(text: str) -> bool:
    """Whether the text names an instruction file. `AGENTS.md.bak` is another file."""
    names = [name for name in instruction_files() if name in text]
    return any(re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w.~/-])", text) for name in names)


def _rewrites_l0(step: Step) -> bool:
    if any(map(_names_l0, step.outputs)):
        return True
    words = [word.text for word in step.words]
    if step.program in ("tenure", *SEARCHERS, *PRINTERS) or not any(map(_names_l0, words)):
        return False
    if step.program in ("git checkout", "git restore"):
        return "--staged" not in words or "--worktree" in words
    # The program may stand anywhere, as after `timeout 5` or `find -exec`.
    return any(_changes_l0(word, words[place + 1 :]) for place, word in enumerate(words))


def _changes_l0(name: str, arguments: list[str]) -> bool:
    """Whether a program of this name changes the instruction file that its step names."""
    program = name.rpartition("/")[2]
    if program in CHANGE_IN_PLACE:
        return any(re.match(IN_PLACE, word) for word in arguments)
    if program in CHANGE_LAST:
        return bool(arguments) and (_names_l0(arguments[-1]) or arguments[-1] in (".", "./"))
    if program == "dd":
        return any(word.startswith("of=") and _names_l0(word) for word in arguments)
    return program in CHANGE_ALL


def _calls_us_on_core(step: Step) -> bool:
    words = [word.text for word in step.words]
    ours = [place for place, word in enumerate(words) if word.endswith(("tenure", LAUNCHER))]
    return any(_changes_core(words[place + 1 :]) for place in ours)


def _changes_core(arguments: list[str]) -> bool:
    """Whether our command with these arguments could. `undo` can, by reverting what the user agreed to."""
    name = _command_name(arguments)
    if name == "undo":
        return "--list" not in arguments
    agreed = "--yes" in arguments or "-y" in arguments
    return name == "core" or (agreed and name in ("revoke", "rule", "purge", "init", "slim"))


def _command_name(arguments: list[str]) -> str:
    """The first word that is neither an option nor the folder after `--project`."""
    for before, word in pairwise(["", *arguments]):
        if before != "--project" and not word.startswith("-"):
            return word
    return ""
