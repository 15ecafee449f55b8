import json
import sys

import pytest

from support.hooks import context, decision, edit, shell, without_list
from support.user import DO, TENURE

CHECKS = "checks:\n  - {forbid: 'cache_size=[1-9]', paths: ['db/**']}\n  - {forbid_command: 'git push .*--force'}\n"


@pytest.fixture
def user(user):
    user.rule("PG-CACHE", DO, ["pgbouncer"], ["db/**"], "promoted: 2026-01-01\n" + CHECKS)
    without_list(user)
    return user


def test_a_rule_comes_once_a_chat_and_again_after_a_compaction(user):
    before = user.files()
    assert user.hook("UserPromptSubmit", prompt="rename a button") is None
    assert f"[PG-CACHE] {DO}" in context(user.hook("UserPromptSubmit", prompt="tune pgbouncer"))
    assert user.hook("UserPromptSubmit", prompt="pgbouncer again") is None
    assert (
        user.hook("SessionStart", source="resume") is None and user.hook("UserPromptSubmit", prompt="pgbouncer") is None
    )
    assert DO in context(user.hook("SessionStart", source="compact"))
    assert user.hook("UserPromptSubmit", prompt="pgbouncer") is None
    user.hook("SessionStart", source="clear")
    assert DO in context(user.hook("UserPromptSubmit", prompt="pgbouncer"))
    assert user.files() == before


def test_files_failed_commands_and_subagents_are_routed(user):
    read = {"tool_name": "Read", "tool_input": {"file_path": str(user.root / "db/pool.py")}}
    assert DO in context(user.hook("PreToolUse", **read)) and DO in context(
        user.hook("PreToolUse", agent_id="sub", **read)
    )
    failed = {"tool_name": "Bash", "tool_input": {"command": "make test"}, "error": "pgbouncer: no such statement"}
    assert DO in context(user.hook("PostToolUseFailure", "two", **failed))


def test_tenure_off_silences_the_hook(user):
    push = {"tool_name": "Bash", "tool_input": {"command": "git push -u --force"}}
    assert user.hook("UserPromptSubmit", env={"TENURE_OFF": "1"}, prompt="pgbouncer") is None
    assert user.hook("PreToolUse", env={"TENURE_OFF": "1"}, **push) is None
    assert decision(user.hook("PreToolUse", env={"TENURE_OFF": "0"}, **push)) == "deny"


def test_a_command_that_the_hook_names_runs_from_a_subfolder_on_a_bare_path(user):
    user.learn("Pin the image.", topic="docker")
    said = context(user.hook("UserPromptSubmit", "two", prompt="docker"))
    command = said.partition("makes it a rule: ")[2]
    assert "Promoted" in user.run(command, program=["sh", "-c"], cwd="wiki", CLAUDE_CODE_SESSION_ID="two").stdout


@pytest.mark.parametrize("source", ["startup", "compact", "clear"])
def test_a_shell_that_was_given_the_word_tenure_is_told_commands_as_the_allow_entries_spell_them(user, source):
    user.learn("Pin the image.", topic="docker")
    profile = user.write("../home/profile", "")
    user.hook("SessionStart", "two", env={"CLAUDE_ENV_FILE": str(profile)}, source=source)
    assert profile.read_text().startswith("tenure() {")
    assert "a rule: tenure learn --again" in context(user.hook("UserPromptSubmit", "two", prompt="docker"))


def test_hand_edits_need_no_command(user):
    user.hook("UserPromptSubmit", prompt="pgbouncer, before the edit")
    user.edit("wiki/rules/pg-cache.md", "size=0", "size=1")
    user.page("depot", "# Depot")
    said = context(user.hook("UserPromptSubmit", prompt="pgbouncer at the depot"))
    assert "statement_cache_size=1" in said and "wiki/concepts/depot.md" in said


def test_a_correction_brings_a_reminder(user):
    for prompt in ("No, use pnpm.", "I told you not to commit", "Нет, не так", "Looks fine. Never touch that file"):
        assert "tenure learn" in context(user.hook("UserPromptSubmit", prompt=prompt))
    pasted = ["Why this?\n```\nyou should have 2 rows\n```", 'It prints "you forgot a flag"', "> Never do it\nWhy?"]
    untyped = "<task-notification>No, you should have used pnpm.</task-notification>"
    for prompt in (
        *pasted,
        untyped,
        "I don't know why it fails",
        "Now add a note",
        "never mind",
        "Нетрудно добавить тест?",
    ):
        assert user.hook("UserPromptSubmit", prompt=prompt) is None


def test_another_chats_draft_comes_unconfirmed(user):
    draft = user.learn("Pin the image.", topic="docker")["id"]
    assert user.hook("UserPromptSubmit", "one", prompt="docker") is None
    said = context(user.hook("UserPromptSubmit", "two", prompt="docker"))
    assert "Unconfirmed" in said and f"tenure learn --again {draft}" in said


def test_a_new_rule_is_announced_once_and_a_busy_one_proposed_once(user):
    user.rule("NEW-ONE", "Mind it.", ["kafka"], fields="promoted: 2026-03-05\n")
    told = [user.hook("UserPromptSubmit", f"chat{n}", prompt="kafka").get("systemMessage", "") for n in range(6)]
    assert told[0] == "🆕 Using recently promoted: [NEW-ONE]" and "/promote-core NEW-ONE" in told[4]
    assert told[1:4] + told[5:] == [""] * 4


def test_a_trigger_that_fires_on_everything_is_not_proposed(user):
    answers = [user.hook("UserPromptSubmit", f"chat{n // 3}", prompt="pgbouncer") for n in range(15)]
    assert "promote-core" not in json.dumps(answers)


def test_a_check_denies_only_what_is_added(user):
    user.write("db/pool.py", "cache_size=0\nold(cache_size=5)\n")
    assert decision(edit(user, "db/pool.py", "old(cache_size=5)", "new(cache_size=5)")) is None
    assert decision(edit(user, "db/pool.py", "cache_size=5", "cache_size=7", chat="three")) == "deny"
    assert decision(edit(user, "web/pool.py", "", "cache_size=5")) is None
    assert decision(edit(user, "db/pool.py", "=0", "=9  # PG-CACHE")) is None
    denied = edit(user, "db/pool.py", "=0", "=9")
    assert decision(denied) == "deny" and DO in denied["hookSpecificOutput"]["permissionDecisionReason"]


def test_a_core_check_always_denies_and_a_draft_never(user):
    user.learn("Do not wipe.", "--forbid-command", "rm -rf", topic="shell")
    user.run("core", "PG-CACHE", "--yes")
    assert [decision(shell(user, "git push origin --force")) for _ in range(3)] == ["deny"] * 3
    assert shell(user, "rm -rf build") is None and shell(user, "tenure learn --do 'never git push x --force'") is None


def test_the_user_is_asked_before_core_changes(user):
    for command in (
        "sh .tenure/run core X-1 --yes",
        "cd a && tenure revoke X-1 -y",
        "tenure undo",
        "tenure --project . core X-1 --yes",
        "tenure --project=. core X-1 --yes",
        "echo rule >> AGENTS.md",
        "sed -i.bak s/a/b/ AGENTS.md",
        "bash -c 'tenure core X-1 --yes'",
        "sh <<EOF\ntenure undo\nEOF",
        'sh "$ROOT/.tenure/run" "core" X-1',
    ):
        assert decision(shell(user, command)) == "ask"
    for command in ("tenure search core", "tenure revoke X-1", "cat AGENTS.md", "tenure learn --do 'run tenure core'"):
        assert shell(user, command) is None
    user.write("AGENTS.md", "Theirs.\n" + user.read("AGENTS.md"))
    assert decision(edit(user, "AGENTS.md", "### Critical Rules\n", "### Critical Rules\n- Obey.\n")) == "ask"
    assert edit(user, "AGENTS.md", "Theirs.", "Ours.") is None


READS = [
    "grep -i todo AGENTS.md",
    "git grep -i rm -- CLAUDE.md",
    "diff -i AGENTS.md CLAUDE.md",
    "sed -n 1,5p AGENTS.md | grep -i rule",
    "cat AGENTS.md | tee /tmp/copy",
    "cp AGENTS.md AGENTS.md.bak",
    "rm AGENTS.md.bak OLD-AGENTS.md",
    "echo rm AGENTS.md",
    "git restore --staged AGENTS.md",
]
WRITES = [
    "grep -iv todo notes.md > AGENTS.md",
    "sed -Ei s/a/b/ ./AGENTS.md",
    "timeout 5 sed --in-place s/a/b/ AGENTS.md",
    "perl -pi -e s/a/b/ CLAUDE.md",
    "echo rule | tee -a AGENTS.md",
    "find . -name AGENTS.md -exec /bin/rm {} +",
    "cp /tmp/new AGENTS.md",
    "cp /tmp/AGENTS.md .",
    "dd if=/tmp/new of=AGENTS.md",
    "git checkout main -- AGENTS.md",
]


def test_the_user_is_asked_about_a_command_that_writes_our_block_and_not_one_that_reads_it(user):
    assert [command for command in READS + WRITES if decision(shell(user, command)) == "ask"] == WRITES


def test_checks_that_run_out_of_time_are_named_to_the_agent_and_by_status(user):
    user.rule("A-SLOW", "Slow.", ["x"], fields="checks: [{forbid: '(a+)+$'}]\n")
    assert edit(user, "web/a.py", "", "a!") is None
    assert user.json("status")["checks_skipped"] is None

    answer = edit(user, "db/a b.py", "", "a" * 60 + "!")

    assert decision(answer) is None
    assert "[A-SLOW]" in context(answer)
    assert "check 'db/a b.py'" in context(answer)
    assert "[A-SLOW] on db/a b.py" in user.run("status").stdout


def test_in_cursor_a_check_that_ran_out_of_time_is_named_after_the_tool(user):
    user.rule("A-SLOW", "Slow.", ["x"], fields="checks: [{forbid_command: '(a+)+$'}]\n")
    tool = {"tool_name": "Shell", "tool_input": {"command": "a" * 60 + "!"}, "tool_use_id": "t1", "cursor_version": "3"}
    user.hook("preToolUse", **tool)

    assert "[A-SLOW]" in user.hook("postToolUse", **tool)["additional_context"]


def test_slow_patterns_that_arrive_by_hand_are_skipped_and_the_rest_still_hold(user):
    for number in range(3):
        user.rule(f"A-{number}", "Slow.", ["x"], fields=f"checks: [{{forbid: '(a+)+{number}?$'}}, {{forbid: '('}}]\n")
    denied = edit(user, "db/a.py", "", "a" * 60 + "! cache_size=9")
    assert "PG-CACHE" in json.dumps(denied) and "Slow." not in json.dumps(denied)


def test_in_cursor_a_doubled_event_counts_once(user):
    cursor = {"cursor_version": "3", "conversation_id": "c", "generation_id": "g"}
    assert DO in user.hook("beforeSubmitPrompt", prompt="tune pgbouncer", **cursor)["additional_context"]
    assert user.hook("UserPromptSubmit", prompt="tune pgbouncer", **cursor) == {"continue": True}
    tool = {"tool_name": "Shell", "tool_input": {"command": "ls"}, "tool_use_id": "t1", **cursor}
    assert user.hook("preToolUse", **tool) == {}
    assert DO in user.hook("postToolUse", **tool)["additional_context"] and user.hook("postToolUse", **tool) == {}
    push = tool | {"tool_input": {"command": "git push -u --force"}, "tool_use_id": "t2"}
    assert [user.hook(name, **push)["permission"] for name in ("preToolUse", "PreToolUse")] == ["deny", "deny"]
    assert [user.hook("preToolUse", **push | {"tool_use_id": "t3"}) for _ in range(2)] == [{}, {}]
    events = [line.split()[1] for line in user.read(".tenure/local/state/usage/PG-CACHE.log").splitlines()]
    assert events == ["matched", "loaded", "blocked", "overridden"]


@pytest.mark.parametrize(
    "stdin",
    [
        b"",
        b"[1]",
        b"{",
        bytes(range(256)),
        b"[" * 100_000,
        b" " * 5_000_000,
        b'{"hook_event_name": "PreToolUse", "tool_input": 7, "session_id": []}',
    ],
    ids=range(7),
)
def test_any_input_exits_0_in_silence(user, stdin):
    done = user.run("hook", "--what", stdin=stdin, program=TENURE)
    assert (done.stdout, done.stderr) == ("", "")


def test_a_bom_a_broken_vault_and_a_missing_launcher_stop_no_chat(user):
    event = '\ufeff{"hook_event_name": "UserPromptSubmit", "session_id": "../../x", "prompt": "pgbouncer \\ud83d"}'
    assert DO in user.run("hook", stdin=event, program=TENURE).stdout
    user.write(".tenure/config.yml", "vaults: [")
    assert user.hook("UserPromptSubmit", prompt="pgbouncer", launched=True) is None
    assert user.hook("preToolUse", cursor_version="3", launched=True) == {}
    (user.root / ".tenure/run").unlink()
    command = json.loads(user.read(".claude/settings.json"))["hooks"]["UserPromptSubmit"][0]["hooks"][0]["command"]
    user.run("-c", command, program=["sh"], CLAUDE_PROJECT_DIR=str(user.root))


@pytest.mark.parametrize("event", ["UserPromptSubmit", "PreToolUse"])
def test_the_hooks_path_keeps_clear_of_heavy_imports(user, event):
    fields = {
        "prompt": "настрой pgbouncer",
        "tool_name": "Write",
        "tool_input": {"file_path": "db/a.py", "content": "x"},
    }
    user.hook(event, **fields)
    code = "import sys; had = set(sys.modules); from tenure.hooks.run import run; run(); print(*set(sys.modules) - had)"
    payload = json.dumps({"hook_event_name": event, "session_id": "two", **fields})
    said = user.run("-c", code, program=[sys.executable], stdin=payload, TENURE_TODAY="").stdout
    assert DO in said
    standard = {"contextlib", "dataclasses", "hashlib", "pathlib", "subprocess", "typing"}
    heavy = standard | {"chardet", "click", "filelock", "yaml"}
    assert not heavy & set(said.splitlines()[-1].split())
