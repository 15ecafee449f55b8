"""The two promises, held against the record of a release. A record is never made again."""

import json
import re

import pytest

import tenure
from conftest import new_user
from release import surface
from release.stored import RELEASE
from support.user import LAUNCHER

VALIDATED, CORE, REVOKED = "POSTGRES-STATEMENT-CACHE-SIZE", "GIT-NEVER-FORCE-PUSH", "PACKAGES-INSTALL-NPM"
DROPPED, DROPPED_CARD = "raw/2026-03-05--dropped.md", "wiki/sources/2026-03-05--dropped.md"
POLISH = "# Kolejki\n\n## Obsługa błędów\n\nKażde zadanie ponawiamy 3 razy, a potem trafia do kolejki błędów.\n"
GUESSED_OTHERWISE = [(POLISH, "cp1250"), ("# Tabs\n\nThe number of pages naïve in the tab view is 3\n", "cp1252")]


@pytest.fixture(params=["as stored", "upgraded"])
def vault(released, request):
    if request.param == "upgraded":
        released.run("upgrade")
    return released


def claude_hook(user, event, **fields):
    """Through the command that the release wrote into the settings."""
    command = json.loads(user.read("released-settings.json"))["hooks"][event][0]["hooks"][0]["command"]
    payload = json.dumps({"hook_event_name": event, "session_id": "new", "cwd": str(user.root), **fields})
    return user.run("-c", command, program=["sh"], stdin=payload, CLAUDE_PROJECT_DIR=str(user.root)).stdout


def missing(recorded, now):
    lost = {name: sorted(set(facts) - now.get(name, set())) for name, facts in recorded.items()}
    return {name: facts for name, facts in lost.items() if facts}


def test_the_stored_knowledge_is_whole(vault):
    kept = [path for path in RELEASE["files"] if "raw/" in path or "/concepts/" in path or "/sources/" in path]
    assert [path for path in kept if not vault.has(path)] == []
    assert vault.json("lint", program=LAUNCHER)["errors"] == 0
    for question, page in (
        ("how often does billing retry", "wiki/concepts/retry-policy.md"),
        ("quorum queues", "wiki/sources/2026-03-10--queues.md"),
        ("выручка без возвратов", "wiki/concepts/vyruchka.md"),
        ("depot in Leeds", "logistics/wiki/concepts/depot.md"),
    ):
        assert vault.json("search", question)["hits"][0]["path"] == page
    assert "по дате отгрузки товара" in vault.json("get", "vyruchka")["pages"][0]["text"]
    assert "Выручку".encode("cp1251") in vault.files()["wiki/concepts/vyruchka.md"]


def test_upgrade_names_once_the_pages_whose_code_page_is_a_guess(released):
    assert "wiki/concepts/vyruchka.md (cp1251)" in released.run("upgrade").stdout
    assert released.json("upgrade")["guessed"] == {}


def as_the_release_stored(user, text, encoding, script):
    """It took any file with lone accents for cp1252, and its cards had `sha256` alone."""
    data = text.encode(encoding)
    user.write(DROPPED, data.decode("cp1252"))
    if script:
        user.ingest(script, DROPPED)
    else:
        user.run("ingest", "--agent", "none")
    user.write(DROPPED_CARD, re.sub("words_sha256: .*\n", "", user.read(DROPPED_CARD)))
    user.write(DROPPED, data)


@pytest.mark.parametrize("upgrades", [False, True])
@pytest.mark.parametrize(("text", "encoding"), GUESSED_OTHERWISE, ids=["it was wrong", "it was right"])
def test_a_source_whose_code_page_it_guessed_otherwise_is_intact_and_its_quotes_hold(
    released, text, encoding, upgrades
):
    as_the_release_stored(released, text, encoding, "merge()")
    if upgrades:
        released.run("upgrade")
    assert released.json("lint")["errors"] == 0

    released.write(DROPPED, text.replace("3", "5").encode(encoding))
    assert {code for code, _, _ in released.findings()} >= {"raw-changed", "quote-not-found"}


@pytest.mark.parametrize(("text", "encoding"), GUESSED_OTHERWISE, ids=["it was wrong", "it was right"])
def test_a_document_whose_code_page_it_guessed_otherwise_has_no_new_version_until_it_changes(released, text, encoding):
    data = text.encode(encoding)
    released.run("add", released.write("docs/notes.md", data.decode("cp1252")))
    released.write("docs/notes.md", data)
    assert released.json("add", "--sync")["filed"] == []

    released.write("docs/notes.md", data + b"More.\n")
    assert len(released.json("add", "--sync")["supersedes"]) == 1


def test_a_source_that_it_filed_in_the_wrong_code_page_is_merged_in_the_right_one(released):
    as_the_release_stored(released, POLISH, "cp1250", script="")
    assert "b³êdów" in released.read(DROPPED_CARD)

    released.ingest("card.write_text('# Errors\\n'); merge()", DROPPED)

    assert "do kolejki błędów" in released.read("wiki/concepts/retry-policy.md")
    assert "b³êdów" not in released.read(DROPPED_CARD).rpartition("---")[2]


def test_the_stored_lessons_are_whole(vault):
    drafts = vault.json("inbox")["entries"]
    assert [draft["do"] for draft in drafts] == ["Pin the base image.", "Храни время в UTC."]
    assert vault.json("status")["rules"] == {"draft": 2, "validated": 1, "core": 1, "revoked": 1}
    assert f"- [{CORE}] Never force a push." in vault.read("AGENTS.md")
    tag = vault.json("learn", "--again", drafts[0]["id"], CLAUDE_CODE_SESSION_ID="new")["tag"]
    vault.json("restore", REVOKED)
    routed = vault.json("route", "npm", "--path", "ops/deploy.sh", "--path", "db/pool.py")["items"]
    assert {item["tag"] for item in routed} >= {tag, REVOKED, VALIDATED}
    assert vault.json("lint")["errors"] == 0


def test_the_hook_commands_that_it_wrote_route_and_check(vault):
    vault.write("released-settings.json", RELEASE["files"][".claude/settings.json"])
    assert "Set statement_cache_size=0." in claude_hook(vault, "UserPromptSubmit", prompt="tune pgbouncer")
    edit = {"file_path": str(vault.root / "db/pool.py"), "content": "cache_size=5"}
    assert '"deny"' in claude_hook(vault, "PreToolUse", tool_name="Write", tool_input=edit)
    push = {"tool_name": "Shell", "tool_input": {"command": "git push -u --force"}}
    event = json.dumps({"hook_event_name": "preToolUse", "cursor_version": "3", "conversation_id": "c", **push})
    command = json.loads(RELEASE["files"][".cursor/hooks.json"])["hooks"]["preToolUse"][0]["command"]
    assert json.loads(vault.run("-c", command, program=["sh"], stdin=event).stdout)["permission"] == "deny"


def test_upgrade_swaps_its_hook_entries_and_keeps_the_users_own(released, tmp_path_factory):
    own = {
        ".claude/settings.json": ("PreToolUse", {"matcher": "Bash", "hooks": [{"type": "command", "command": "own"}]}),
        ".cursor/hooks.json": ("preToolUse", {"command": "own"}),
    }
    for file, (event, entry) in own.items():
        settings = json.loads(released.read(file))
        settings["hooks"][event].append(entry)
        released.write(file, json.dumps(settings))
    released.run("upgrade")

    fresh = new_user(tmp_path_factory.mktemp("fresh").resolve())
    fresh.run("init", "--yes", "--ide", "claude", "--ide", "cursor")
    for file, (event, entry) in own.items():
        hooks = json.loads(released.read(file))["hooks"]
        assert entry in hooks[event]
        hooks[event].remove(entry)
        assert hooks == json.loads(fresh.read(file))["hooks"]


def test_what_the_release_did_can_be_undone(released):
    commands = [change["command"] for change in released.json("undo", "--list")["changes"]]
    released.json("undo", commands.index("learn") + 1)
    assert [draft["do"] for draft in released.json("inbox")["entries"]] == ["Pin the base image."]


def test_every_command_and_flag_is_still_there():
    assert set(RELEASE["options"]) - surface.options() == set()
    assert re.match(r"\d+\.\d+", tenure.__version__)


@pytest.mark.parametrize("part", [surface.tour, surface.setup_tour], ids=["daily", "setup"])
def test_every_exit_status_and_json_field_is_still_there(released, part):
    assert missing(RELEASE[part.__name__], part(released)) == {}


def test_every_mcp_tool_is_still_there(released):
    pytest.importorskip("mcp", reason="the mcp extra is not installed")
    assert missing(RELEASE["mcp_tools"], surface.mcp_tools(released)) == {}
