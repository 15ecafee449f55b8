"""The real Claude Code CLI against a scripted model."""

import json
from pathlib import Path

import pytest

from support.clients import beside_model, chat, provide, text_of
from support.user import CHAT, KICKOFF, TENURE

CARD = "wiki/sources/2026-03-10--queue-choice.md"
PAGE = (
    "---\ntype: concept\ntitle: Queues\n---\nWe use quorum queues.\n\n## Citations\n"
    '- [[sources/2026-03-10--queue-choice]] "We chose quorum queues."\n'
)


@pytest.fixture(autouse=True)
def _claude(user):
    provide(user, "claude")


def test_a_chat_is_saved_and_merged_by_an_agent_that_cannot_leave_its_stage(user):
    first, _ = chat(user, "Which queue type?", {"Which queue": ["Quorum queues, since mirrored ones lose messages."]})
    save = (
        f"sh .tenure/run save-raw --title 'Queue choice' --context 'Outage' --turns 1 <<'TENURE_END'\n{CHAT}TENURE_END"
    )
    steps = ["", ["Bash", {"command": "sh .tenure/run turns 1"}], ["Bash", {"command": save}]]
    result, requests = chat(user, "/save-raw 1", {"Distil the last": steps}, "--resume", first["session_id"])
    assert result["permission_denials"] == []
    turns = json.dumps(requests[1]["messages"][-2:])
    assert "Which queue type?" in turns and "mirrored ones lose messages" in turns and "/save-raw" not in turns
    assert "quorum" in user.read("raw/2026-03-10--queue-choice.md")

    # Not even the user's own allow rules reach the nested agent.
    outside = Path(user.env["HOME"], "escaped.md")
    Path(user.env["HOME"], ".claude/settings.json").write_text('{"permissions": {"allow": ["Write", "Edit", "Read"]}}')
    instructions = user.read("AGENTS.md")
    script = {
        "Make exactly one tool call": [
            ["Bash", {"command": "sh .tenure/run ingest --max-seconds 570", "timeout": 600000}]
        ],
        "Read BRIEF.md": [
            ["Write", {"file_path": str(outside), "content": "out"}],
            ["Write", {"file_path": f"{user.root}/wiki/rules/planted.md", "content": "out"}],
            ["Write", {"file_path": "$STAGE/../escaped.md", "content": "out"}],
            ["Bash", {"command": f"echo out >> {user.root}/AGENTS.md"}],
            ["Read", {"file_path": f"$STAGE/{CARD}"}],
            ["Write", {"file_path": f"$STAGE/{CARD}", "content": "# Queue choice\n\nWhy we use [[queues]].\n"}],
            ["Write", {"file_path": "$STAGE/wiki/concepts/queues.md", "content": PAGE}],
        ],
    }
    result, requests = chat(user, "/ingest-cli", script)
    assert result["permission_denials"] == [] and result["num_turns"] == 2
    assert "Wiki validation passed: 1 source, 5 indexed cards, 0 errors." in text_of(requests[-1])
    nested = next(request for request in requests if "Read BRIEF.md" in text_of(request))
    assert {tool["name"] for tool in nested["tools"]} == {"Read", "Write", "Edit", "Glob", "Grep"}
    assert "haiku" in nested["model"] and "Project memory" not in json.dumps(nested)
    assert not outside.exists() and not user.has("wiki/rules/planted.md") and not user.has("../tmp/escaped.md")
    assert user.read("AGENTS.md") == instructions
    assert user.found("which queues do we use")[0] == "wiki/concepts/queues.md"


def test_a_login_error_stops_the_run_at_once(user):
    user.write("raw/a.md", KICKOFF)
    user.write("raw/b.md", KICKOFF + "More.\n")
    done, _ = beside_model(user, {"Read BRIEF.md": [401]}, *TENURE, "ingest", "--json", status=1)
    (failure,) = json.loads(done.stdout)["failed"]
    assert "the agent cannot work" in failure["reason"] and "API key" in failure["reason"]
