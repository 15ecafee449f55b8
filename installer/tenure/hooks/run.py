"""`tenure hook`. Whatever happens it exits 0, waits for nothing, and changes no tracked file."""

import json
import os
import sys
import time

from tenure import limits
from tenure.editors import known
from tenure.editors.editor import Editor
from tenure.editors.event import REHEARSAL, Event, Reply
from tenure.hooks.handle import handle
from tenure.hooks.spelling import spelled
from tenure.lessons.store import usage
from tenure.typed import Any
from tenure.vault import local, marks


def run(project: str | None = None) -> None:
    if os.environ.get("TENURE_OFF", "") not in ("", "0"):
        return
    named = project or os.environ.get("TENURE_PROJECT")
    root = None
    editor = known.sender(b"")
    event = Event()
    reply = Reply()
    try:
        root = local.find_root(named or ".")
        data = _input()
        editor = known.sender(data)
        event = editor.read_event(_fields(data))
        if not root and not named:
            root = _root_of(event, editor)
        if root and event.kind != "other":
            reply = spelled(root, event.chat, _handle_once(root, event))
            _note_run(root, event)
    except BaseException as error:
        if root:
            marks.leave_note(f"{root}/{usage.HOOK_FAILED}", str(error) or repr(error))
    _print(editor.answer(event, reply))


def _note_run(root: str, event: Event) -> None:
    if event.chat != REHEARSAL:
        mark = f"{root}/{usage.HOOK_RAN}"
        marks.remove(mark)  # ext4 would flush a file that is written over
        marks.claim(mark, event.name)


def _root_of(event: Event, editor: Editor) -> str | None:
    return local.find_root(event.cwd or os.environ.get(editor.ABOUT.project_variable, "."))


def _print(output: str) -> None:
    if not output:
        return
    try:
        os.write(1, f"{output}\n".encode())
    except OSError:
        return  # the editor has stopped listening


def _input() -> bytes:
    if sys.stdin.isatty():
        return b""
    return sys.stdin.buffer.read(limits.HOOK_BYTES + 1)


def _fields(data: bytes) -> dict[str, Any]:
    if len(data) > limits.HOOK_BYTES:
        raise ValueError(f"its input is over the limit of {limits.HOOK_BYTES // limits.MB} MB")
    try:
        return dict(json.loads(data))
    except (ValueError, TypeError, RecursionError):
        raise ValueError("its input was not JSON") from None


def _handle_once(root: str, event: Event) -> Reply:
    """A second copy of an event does nothing again, but gets the first one's decision."""
    if not event.echo_seconds or event.chat == REHEARSAL:
        return handle(root, event)
    mark = f"{usage.chat_folder(root, event.chat)}/seen-{marks.key_of(event.kind + event.identity)}"
    if not marks.claim(mark) and time.time() - os.path.getmtime(mark) < event.echo_seconds:
        decision, reason = json.loads(marks.note_of(mark) or '["", ""]')
        return Reply(decision=decision, reason=reason)
    reply = handle(root, event)
    marks.leave_note(mark, json.dumps([reply.decision, reply.reason]))
    return reply
