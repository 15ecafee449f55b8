"""A lesson on its way in: checked, cleaned of secrets, and on one line."""

import re
from dataclasses import replace

from tenure import limits
from tenure.errors import TenureError, WrongCall
from tenure.lessons.naming import telling_words
from tenure.lessons.routing.patterns import example_fault, fault
from tenure.lessons.store import usage
from tenure.lessons.store.checks import Check
from tenure.lessons.store.cues import Cues, distinct
from tenure.lessons.store.entry import Entry, new_id
from tenure.text.clock import today
from tenure.text.secrets import MASK, find_secrets, redact
from tenure.text.tokens import one_line
from tenure.text.words import words
from tenure.vault.local import CONFIG
from tenure.vault.project import Project

MOST = 30  # cues of one kind
COMMAND_COMMA = r"(?<=\w),\s*(?=[^\W\d])"  # not those in `cut -d, -f1,2`
GLOB_COMMA = re.compile(r",(?![^{]*})")  # not the one in *.{ts,js}


def new_entry(
    *, kind: str, name: str, topic: str, what: str, do: str, cues: Cues, checks: tuple[Check, ...], chat: str
) -> Entry:
    """A draft. Only `do` must say something."""
    do = cleaned(do, "--do")
    name = new_name(name)
    topic = optional(topic, "--topic") or name or _guessed_topic(cues, do)
    return Entry(
        id=new_id(do),
        date=today(),
        kind=kind,
        topic=one_line(re.sub(r"[{}]", " ", topic), 60),
        what=optional(what, "--what"),
        do=do,
        cues=cues,
        checks=checks,
        chat=usage.chat_mark(chat),
        name=name,
    )


def new_name(given: str) -> str:
    """The words of a name, however they were joined. Nothing, if it has none."""
    name = optional(given, "--name").replace(MASK, " ")
    if not words(name):
        return ""
    return one_line(re.sub(r"[_,\[\]{}-]", " ", name), 80)


def new_cues(
    project: Project, *, when: str, keywords: tuple[str, ...], commands: tuple[str, ...], paths: tuple[str, ...] = ()
) -> Cues:
    return Cues(
        when=optional(when, "--when"),
        keywords=_phrases(keywords, ",", "--keyword"),
        paths=_globs(project, paths),
        commands=_phrases(commands, COMMAND_COMMA, "--command"),
    )


def newer_cues(project: Project, cues: Cues) -> TenureError | None:
    """The complaint to make, if the vault's format has no place for some of these cues."""
    given = [option for option, value in (("--when", cues.when), ("--command", cues.commands)) if value]
    if project.format >= 2 or not given:
        return None
    cause = f"This vault has format 1, which cannot keep {' or '.join(given)}."
    return TenureError("old-format", cause, "For format 2, run: tenure upgrade", path=CONFIG)


def refuse_newer_cues(project: Project, cues: Cues) -> None:
    if complaint := newer_cues(project, cues):
        raise complaint


def new_checks(
    *, forbid: str | None, forbid_command: str | None, paths: tuple[str, ...], bad: str, good: str
) -> tuple[Check, ...]:
    checks = []
    if forbid:
        checks.append(Check(forbid=forbid, paths=paths))
    if forbid_command:
        checks.append(Check(forbid_command=forbid_command))
    if (bad or good) and len(checks) != 1:
        raise WrongCall("--bad and --good are examples for one check.", "Give one of --forbid and --forbid-command.")
    checks = [replace(check, bad=_redacted(bad), good=_redacted(good)) for check in checks]
    for check in checks:
        if flaw := _flaw(check):
            shown = one_line(_redacted(check.pattern), 80)
            raise TenureError("bad-check", f"The pattern {shown} {flaw}.", "Nothing was saved; change it.")
    return tuple(checks)


def cleaned(text: str, option: str) -> str:
    """An option's value on one line, without secrets or control characters."""
    if not text.strip():
        raise WrongCall(f"{option} is empty.", "Give it a few words.")
    if len(text) > limits.LESSON_CHARACTERS:
        cause = f"{option} is over {limits.LESSON_CHARACTERS} characters."
        raise TenureError("too-large", cause, "Shorten it, or use /save-raw.")
    printable = "".join(letter if letter.isprintable() else " " for letter in _redacted(text))
    return one_line(printable)


def optional(text: str, option: str) -> str:
    """Like `cleaned`, for an option that may be left empty."""
    if not text.strip():
        return ""
    return cleaned(text, option)


def _redacted(text: str) -> str:
    safe, _ = redact(text)
    return safe


def _guessed_topic(cues: Cues, do: str) -> str:
    if cues.keywords:
        return cues.keywords[0]
    return " ".join(telling_words(do)[:2])


def _phrases(given: tuple[str, ...], comma: str, option: str) -> tuple[str, ...]:
    """The values of a repeated option, each of which may be a list. One that held a secret would match nothing."""
    parts = [part for listed in given for part in re.split(comma, listed)]
    phrases = [optional(part, option) for part in parts]
    kept = tuple(one_line(phrase, 80) for phrase in phrases if phrase and MASK not in phrase)
    return distinct(kept)[:MOST]


def _globs(project: Project, given: tuple[str, ...]) -> tuple[str, ...]:
    parts = [part for listed in given for part in GLOB_COMMA.split(listed)]
    globs = tuple(_glob(project, part) for part in parts if part.strip())
    return distinct(globs)[:MOST]


def _glob(project: Project, given: str) -> str:
    """A pattern relative to the project's root, since a committed file holds no absolute path."""
    glob = cleaned(given, "--path").removeprefix(f"{project.root}/").removeprefix("./")
    if glob.startswith(("/", "../", "~")):
        fix = "Give a pattern relative to its root, such as db/**."
        raise WrongCall(f"The path {glob} is outside the project.", fix)
    return glob


def _flaw(check: Check) -> str | None:
    """What keeps a check from being saved. A pattern may describe a secret, but not spell one out."""
    pattern = check.pattern
    for start, end, _ in find_secrets(pattern):
        if re.fullmatch(r"[\w-]+", pattern[start:end]):
            return "holds a secret"
    return fault(pattern) or example_fault(pattern, check.bad, check.good)
