"""Codex. Its hooks have Claude Code's shape, but it edits with patches."""

import json
import os
import re
from collections.abc import Callable

from tenure.editors import claude
from tenure.editors.editor import CALL_CHARACTERS, USER_SKILLS, About, Message, Rehearsal
from tenure.editors.event import Edit, Event, Replacement, object_in, text_in
from tenure.typed import Any

ABOUT = About(
    name="codex",
    title="Codex",
    hooks_file=".codex/hooks.json",
    skills_folder=".agents/skills",
    instructions=("AGENTS.override.md",),
    chat_variable="CODEX_SESSION_ID",
    project_variable="",
    other_variables=("CODEX_THREAD_ID",),
    can_ask=False,  # it runs a call that a hook answers with `ask`
    advice="Codex skips our hooks until you trust them: start it here, trust the folder, then trust each in /hooks."
    " It spells skills with $, as in $save-raw.",
)
ROLES = {"UserMessage": "user", "AgentMessage": "assistant"}
TAIL_BYTES = 1 << 20

answer = claude.answer


def loads_always(path: str, field: Callable[[str], str]) -> bool:
    return True


def sent(data: bytes) -> bool:
    """Its events name their turn, all but `SessionStart`, which reads the same as Claude Code's."""
    return b'"turn_id":' in data


def read_event(fields: dict[str, Any]) -> Event:
    """A subagent's task comes as its prompt, so its start needs no hook."""
    event = claude.read_event(fields)
    event = event._replace(can_ask=ABOUT.can_ask, prompt=_with_slash(event.prompt))
    if fields.get("tool_name") == "apply_patch":
        return event._replace(edits=edits_in(text_in(object_in(fields, "tool_input"), "command")))
    if event.kind == "after" and _has_failed(fields):
        return event._replace(failure=text_in(fields, "tool_response"))
    return event


def edits_in(patch: str) -> tuple[Edit, ...]:
    """What a patch does to each file. A move empties the old file and writes its changes to the new one."""
    sections = re.split(r"(?m)^[ \t]*\*\*\* (Add|Update|Delete) File: ", patch.replace("\r\n", "\n"))
    edits = []
    for verb, section in zip(sections[1::2], sections[2::2], strict=True):
        name, _, body = section.partition("\n")
        file = name.strip()
        if verb != "Update":
            edits.append(Edit(file, _side(body, "+")))
            continue
        hunks = re.split(r"(?m)^@@.*\n", body)
        changes = tuple(Replacement(_side(hunk, "-"), _side(hunk, "+")) for hunk in hunks if hunk)
        if moved := re.match(r"\s*\*\*\* Move to: (.+)", body):
            edits += [Edit(file, ""), Edit(moved[1].strip(), "", changes)]
        else:
            edits.append(Edit(file, None, changes))
    return tuple(edits)


def rehearsal(root: str, chat: str, command: str) -> Rehearsal:
    return Rehearsal(claude.rehearsal(root, chat, command).fields | {"turn_id": chat}, {})


def transcripts(root: str, chat: str) -> list[str]:
    from glob import escape, glob

    home = os.environ.get("CODEX_HOME") or os.path.expanduser("~/.codex")
    files = glob(f"{escape(home)}/sessions/*/*/*/rollout-*{chat}.jsonl")
    return [file for file in files if chat or _started_in(file) == root]


def read_row(row: dict[str, Any]) -> Message | None:
    """Only completed items are free of the text that Codex adds, but a call that is still running is not one yet."""
    payload = object_in(row, "payload")
    if payload.get("type") in ("function_call", "custom_tool_call"):
        return Message("assistant", calls=text_in(payload, "arguments", "input")[:CALL_CHARACTERS])
    if payload.get("type") == "thread_rolled_back" and isinstance(payload.get("num_turns"), int):
        return Message("", takes_back=payload["num_turns"])
    if payload.get("type") == "item_completed":
        return _message(object_in(payload, "item"))
    return None


def _message(item: dict[str, Any]) -> Message | None:
    if item.get("type") == "Plan":
        return Message("assistant", text_in(item, "text"))
    role = ROLES.get(text_in(item, "type"))
    parts = item.get("content")
    if not role or not isinstance(parts, list):
        return None
    text = "\n\n".join(text_in(part, "text") for part in parts if isinstance(part, dict)).strip()
    if role == "user":
        text = _with_slash(text)
    return Message(role, text)


def _side(hunk: str, sign: str) -> str:
    """A hunk's text before (`-`) or after (`+`) the change."""
    lines = hunk.removesuffix("\n").split("\n")
    return "\n".join(line[1:] for line in lines if line[:1] in (sign, " ", ""))


def _with_slash(prompt: str) -> str:
    """A call of one of our skills, as other editors spell it."""
    if prompt.startswith("$") and prompt[1:].startswith(USER_SKILLS):
        return f"/{prompt[1:]}"
    return prompt


def _has_failed(fields: dict[str, Any]) -> bool:
    """The event has no exit status, but by now the command's row is at the end of the transcript."""
    call = f'"id":"{text_in(fields, "tool_use_id")}"'.encode()
    try:
        with open(text_in(fields, "transcript_path"), "rb") as file:
            file.seek(max(file.seek(0, os.SEEK_END) - TAIL_BYTES, 0))
            return any(call in row and b'"status":"failed"' in row for row in file)
    except OSError:
        return False


def _started_in(transcript: str) -> str:
    try:
        with open(transcript, "rb") as file:
            return text_in(object_in(dict(json.loads(file.readline())), "payload"), "cwd")
    except (OSError, ValueError, TypeError):
        return ""
