"""What the benchmarks share: a scratch project, generated pages, the hook, and timing."""

import itertools
import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

TENURE = str(Path(sys.executable).with_name("tenure"))
HOOK = ("sh", ".tenure/run", "hook")
SYLLABLES = [a + b for a in "bdfgklmnprstvz" for b in "aeiou"]
_chance = random.Random(0)
WORDS = list(dict.fromkeys("".join(_chance.choices(SYLLABLES, k=_chance.randint(2, 4))) for _ in range(40_000)))
ZIPF = list(itertools.accumulate(1 / rank for rank in range(10, len(WORDS) + 10)))


@contextmanager
def project(*options):
    """A new vault, with a home of its own, as the current folder."""
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= dict.fromkeys(("XDG_STATE_HOME", "XDG_CONFIG_HOME"), f"{scratch}/home")
        os.environ |= dict.fromkeys(("CLAUDE_CONFIG_DIR", "CODEX_HOME"), f"{scratch}/home")  # `init` counts chats
        os.environ.pop("CLAUDE_CODE_SESSION_ID", None)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program is compiled once
        root = Path(scratch, "project").resolve()
        run(TENURE, "init", root, "--no-allow", *options)
        os.chdir(root)
        os.environ["PWD"] = str(root)  # QMD goes by this
        yield root
        os.chdir("/")


def run(*command, stdin=""):
    done = subprocess.run(list(map(str, command)), input=stdin, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{command} failed: {done.stdout[-500:]}{done.stderr[-500:]}")
    return done.stdout


def event(name, chat, **fields):
    return json.dumps({"hook_event_name": name, "session_id": chat, **fields})


def hook_answer(name, chat, **fields):
    """The part of the hook's answer that is for the model, through the launcher."""
    said = run(*HOOK, stdin=event(name, chat, **fields))
    return json.loads(said or "{}").get("hookSpecificOutput", {})


def seconds(*command, stdin="", expected=""):
    started = time.perf_counter()
    output = run(*command, stdin=stdin)
    took = time.perf_counter() - started
    assert expected in output, output
    return took


def processor_seconds():
    """Of all the programs that have run so far. A busy machine adds little to it."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def in_turns(rounds, **tasks):
    """Each round's times. The tasks take turns to meet the same machine, and each is given the round's number."""
    return [{name: task(number) for name, task in tasks.items()} for number in range(rounds)]


def median(times, name):
    return statistics.median(one[name] for one in times)


def ratio(times, name, base):
    """Taken within each round: on a machine that changes speed, two medians may come from different speeds."""
    return statistics.median(one[name] / one[base] for one in times)


def medians(rounds, **tasks):
    times = in_turns(rounds, **tasks)
    return {name: median(times, name) for name in tasks}


def megabytes(*command, stdin=""):
    """Peak memory, taken by a bare interpreter, since a child starts with its parent's peak."""
    code = "import os, sys; print(os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)[2].ru_maxrss)"
    return int(run(sys.executable, "-S", "-c", code, *command, stdin=stdin).split()[-1]) / 1024


def prose(chance, count):
    return " ".join(chance.choices(WORDS, cum_weights=ZIPF, k=count))


def write_pages(root, count):
    """Pages of about 2.5 KB with five links each. One in ten is a card with a raw file, which nine pages quote."""
    from tenure.vault.page import digest

    chance = random.Random(1)
    pages = [number for number in range(count) if number % 10]
    for number in range(count):
        title = f"{WORDS[1000 + number]} {WORDS[20_000 - number]}"
        if number % 10 == 0:
            card, text = f"2026-01-01--source-{number}", prose(chance, 600)
            (root / f"raw/{card}.md").write_text(text)
            fields = f"type: source\ntitle: {title}\nresource: raw/{card}.md\nsha256: {digest(text)}"
            (root / f"wiki/sources/{card}.md").write_text(f"---\n{fields}\n---\n{prose(chance, 60)}\n")
            continue
        body = "".join(f"{prose(chance, 60)} [[page-{chance.choice(pages)}]].\n\n" for _ in range(5))
        fields = f"type: concept\ntitle: {title}\ndescription: {prose(chance, 10)}\nsource_count: 1"
        citation = f'- [[sources/{card}]] "{text[number % 10 * 50 :][:60]}"'
        (root / f"wiki/concepts/page-{number}.md").write_text(f"---\n{fields}\n---\n{body}## Citations\n{citation}\n")


def write_rule(root, tag, do, cues, what="", fields=""):
    """A rule's page and its trigger, as `promote` writes them."""
    page = f"wiki/rules/{tag.lower()}.md"
    header = f"---\ntype: rule\ntag: {tag}\npromoted: 2026-01-01\n{fields}---\n"
    (root / page).write_text(f"{header}# [{tag}]\n{do}\n\n## Evidence\n- 2026-01-01 surprise: {what} ^abcdef\n")
    routing = root / "wiki/_routing.md"
    triggers, fence, rest = routing.read_text().partition("\n```\n")
    trigger = json.dumps({"id": tag, **cues, "load": [page]}, ensure_ascii=False)
    routing.write_text(f"{triggers.rstrip()}\n  - {trigger}{fence}{rest}")


def write_rules(root, count, checks):
    chance = random.Random(2)
    for number in range(count):
        keywords = WORDS[21_000 + number * 4 :][:4]
        cues = {"keywords": keywords, "paths": [f"src/m{number}/**"], "commands": [f"make {keywords[1]}"]}
        check = f"checks: [{{forbid: '{keywords[0]}\\s*=\\s*[1-9]', paths: ['src/**']}}]\n" if number < checks else ""
        write_rule(root, f"RULE-{number}", prose(chance, 20), cues, fields=check)
