"""The whole hook, launcher included, against `python -c pass`: python benchmarks/hook.py"""

import json
import sys

from measure import (
    HOOK,
    TENURE,
    WORDS,
    event,
    in_turns,
    median,
    megabytes,
    project,
    ratio,
    run,
    seconds,
    write_pages,
    write_rules,
)

CODE = "def connect(pool):\n    return pool.acquire(timeout=5)\n" * 20


def prompt(chat):
    text = (
        f"Please fix the {WORDS[21_000]} handling in {WORDS[1001]} {WORDS[19_999]}, and add a test for {WORDS[21_400]}."
    )
    return event("UserPromptSubmit", chat, prompt=text)


def write(chat, text):
    return event("PreToolUse", chat, tool_name="Write", tool_input={"file_path": "src/m7/pool.py", "content": text})


def shell(chat, command):
    return event("PreToolUse", chat + "s", tool_name="Bash", tool_input={"command": command})


def report(label, make, expected):
    assert expected in run(*HOOK, stdin=make("warm"))
    times = in_turns(
        80,
        python=lambda n: seconds(sys.executable, "-c", "pass"),
        hook=lambda n: seconds(*HOOK, stdin=make(f"{label[:3]}-{len(label)}-{n}")),  # a new chat, so that it has work
    )
    memory = megabytes(*HOOK, stdin=make("memory"))
    milliseconds = median(times, "hook") * 1000
    print(f"| {label} | {ratio(times, 'hook', 'python'):.2f}× | {milliseconds:.1f} ms | {memory:.0f} MB |")


with project() as root:
    day_one = json.loads(run(TENURE, "init", "--json"))["always_on"]
    write_rules(root, 1000, checks=200)
    report("prompt, 1,000 rules", prompt, "RULE-100")
    write_pages(root, 10_000)
    run(TENURE, "lint", "--fix")
    run(*HOOK, stdin=event("SessionStart", "start", source="startup"))  # a prompt would index only some of them
    report("prompt, 1,000 rules and 10,000 pages", lambda chat: prompt(chat + "p"), "page-1.md")
    report("edit that passes 200 checks", lambda chat: write(chat, CODE), "RULE-7")
    (root / "wiki/concepts/pool.md").write_text("---\ntype: concept\n---\nThe pool is in `src/m7/pool.py`.\n")
    report("the same, of a file that a page names", lambda chat: write(chat + "n", CODE), "pool.md")
    report("edit that one of 200 checks denies", lambda chat: write(chat + "d", f"{CODE}{WORDS[21_000]} = 5"), "deny")
    report("command that waits for its rule", lambda chat: shell(chat, f"make {WORDS[21_001]}"), "Not run yet")
    print("Always on, day one and now:", day_one, json.loads(run(TENURE, "init", "--json"))["always_on"])
