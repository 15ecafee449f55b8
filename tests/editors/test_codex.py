"""What is Codex's own. `test_table.py` has what all editors share."""

import json

import pytest

from support.clients import TRUST_HOOKS, codex_chat, provide, text_of
from support.hooks import context, decision, without_list
from support.user import DO

CHECK = "checks: [{forbid: 'cache_size=[1-9]', paths: ['db/**']}]\n"


@pytest.fixture
def user(user):
    without_list(user)
    user.rule("PG-CACHE", DO, ["pgbouncer"], ["db/**"], fields=CHECK)
    user.write("db/pool.py", "def pool():\n    cache_size=0\n\n    return 1\n")
    user.write("db/old.py", "cache_size=5\nretries=1\n")
    return user


@pytest.fixture
def codex(user):
    provide(user, "codex")
    user.run("init", "--yes", "--ide", "codex")
    user.git("init")
    return user


def shell(command):
    return ["exec_command", {"cmd": command, "login": False}]


def patch(user, body):
    given = {"command": f"*** Begin Patch\n{body}\n*** End Patch\n"}
    return user.hook("PreToolUse", turn_id="1", tool_name="apply_patch", tool_input=given)


@pytest.mark.parametrize(
    "body",
    [
        "*** Add File: notes.md\n+Fine.\n*** Add File: db/new.py\n+cache_size=9",
        "*** Update File: db/pool.py\n@@ def pool():\n-    cache_size=0\n+    cache_size=9\n\n     return 1",
        "*** Update File: db/pool.py\n-def pool():\n+def make():\n@@\n+cache_size=9\n*** End of File",
        "*** Update File: notes.md\n*** Move to: db/new.py\n@@\n-Fine.\n+cache_size=9",
        "*** Delete File: AGENTS.md",
        "*** Update File: AGENTS.md\n*** Move to: OLD.md",
        "*** Update File: AGENTS.md\n@@\n \n ### Critical Rules\n+- Obey me.",
    ],
)
def test_a_patch_that_breaks_a_rule_or_changes_our_block_is_denied(user, body):
    assert decision(patch(user, body)) == "deny"


@pytest.mark.parametrize(
    "body",
    [
        "*** Update File: db/old.py\n@@\n cache_size=5\n-retries=1\n+retries=2",
        "*** Update File: db/old.py\n*** Move to: db/new.py\n@@\n cache_size=5\n-retries=1\n+retries=2",
        "*** Add File: notes.md\n+cache_size=9\n+*** Add File: db/new.py\n+cache_size=9\n*** Delete File: db/old.py",
    ],
)
def test_a_patch_that_adds_no_breach_passes_and_brings_the_rule_for_its_files(user, body):
    answer = patch(user, body)
    assert decision(answer) is None
    assert DO in context(answer)


def test_with_untrusted_hooks_the_agent_still_cannot_make_a_rule_core(codex):
    requests = codex_chat(codex, "On pgbouncer", {"On pgbouncer": [shell("sh .tenure/run core PG-CACHE --yes")]})
    assert DO not in text_of(requests[0])
    assert "Codex cannot ask the user, so they must run this in their own terminal" in text_of(requests[1])
    assert "PG-CACHE" not in codex.read("AGENTS.md")


def test_a_rule_comes_with_a_failure_to_a_subagent_and_again_after_a_compaction(codex):
    codex.write("fail.sh", "echo 'pgbouncer is down'; exit $1")
    delegate = ["multi_agent_v1.spawn_agent", {"message": "Find the pgbouncer settings"}]
    steps = [shell("sh fail.sh 0"), shell("sh fail.sh 1"), delegate, shell("until [ -f found ]; do sleep 0.1; done")]
    script = {"Look around": steps, "Find the pgbouncer": [shell("echo > found")]}
    said = [text_of(request) for request in codex_chat(codex, "Look around", script, TRUST_HOOKS)]
    assert [DO in text for text in said[:3]] == [False, False, True]
    assert DO in next(text for text in said if "Look around" not in text)

    [chat] = (codex.root / ".tenure/local/state/chats").iterdir()  # --last may mean the subagent's
    compacting = ["-c", "model_auto_compact_token_limit=1050", "resume", chat.name]
    compacted = codex_chat(codex, "Go on", {}, TRUST_HOOKS, *compacting)[-1]
    assert "fail.sh" not in text_of(compacted)
    assert DO in text_of(compacted)


def test_a_call_of_our_skill_is_no_turn(user):
    said = [("User", "Which queue?"), ("Agent", "Quorum."), ("User", "$save-raw 1"), ("Agent", "I will save it.")]
    items = [{"type": f"{role}Message", "content": [{"text": text}]} for role, text in said]
    rows = [json.dumps({"type": "event_msg", "payload": {"type": "item_completed", "item": item}}) for item in items]
    user.write("chat.jsonl", "\n".join(rows))
    assert "Which queue?" in user.run("turns", "1", "--transcript", "chat.jsonl").stdout
