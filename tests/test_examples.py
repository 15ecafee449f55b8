import os
import re
import runpy
import shlex
import shutil
import sys
from types import SimpleNamespace
from unittest import mock

import pytest

from support.user import REPOSITORY, TENURE

EXAMPLES = REPOSITORY / "examples"
WALKS = dict(re.findall(r"(?s)\n## (\w+)\n(.*?)(?=\n## |\Z)", (EXAMPLES / "README.md").read_text("utf-8")))


def typed(user, command):
    program, *arguments = shlex.split(command)
    if program != "tenure":
        return user.run("-c", command, program=["sh"])
    return user.run(*arguments, status=int(arguments[0] == "check"))


@pytest.mark.parametrize("name", ["analytics", "app"])
def test_the_walk_through_holds(newcomer, name):
    shutil.copytree(EXAMPLES / name, newcomer.root, dirs_exist_ok=True)
    assert newcomer.findings() == [] and newcomer.json("upgrade", "--dry-run")["updated"] == []
    newcomer.env["TENURE_TODAY"] = "2031-01-01"  # long after its dates
    steps = "".join(re.findall(r"(?s)```console\n(.*?)```", WALKS[name])).split("$ ")[1:]
    for command, *expected in (step.strip().split("\n") for step in steps):
        said = typed(newcomer, command).stdout
        assert [line for line in expected if line not in said] == [], said


def test_the_readmes_exchange_is_what_the_hooks_say(newcomer):
    shutil.copytree(EXAMPLES / "app", newcomer.root, dirs_exist_ok=True)
    edit = {"file_path": "db/pool.py", "old_string": "size=0", "new_string": "statement_cache_size=100"}
    prompt = newcomer.hook("UserPromptSubmit", prompt="Add a discount to the cart total")["hookSpecificOutput"]
    denial = newcomer.hook("PreToolUse", tool_name="Edit", tool_input=edit)["hookSpecificOutput"]
    said = prompt["additionalContext"] + denial["permissionDecisionReason"]
    exchange = (REPOSITORY / "README.md").read_text("utf-8").split("```text\n")[1].partition("```")[0]
    shown = re.findall(r"(?m)^(?:Tenure| {6}) {2}(.+)", exchange)
    assert len(shown) == 4
    assert [line for line in shown if line not in said] == []


def test_the_examples_can_be_made_again(newcomer, monkeypatch):
    def run_warm(command, cwd, env, **_):
        assert command[:3] == TENURE
        dated = {name: env[name] for name in ("TENURE_TODAY", "CLAUDE_CODE_SESSION_ID")}
        return newcomer.run(*command[3:], cwd=cwd, **dated)

    newcomer.program("cp", f'#!/bin/sh\nexec {shutil.which("cp")} "$@"\n')
    with monkeypatch.context() as patch, mock.patch.dict(os.environ):  # the script moves HOME
        patch.setitem(sys.modules, "subprocess", SimpleNamespace(run=run_warm))
        patch.setattr(sys, "argv", ["make.py", str(newcomer.root)])
        runpy.run_path(str(EXAMPLES / "make.py"), run_name="__main__")
    for page in ("analytics/wiki/entities/klassifikator.md", "app/AGENTS.md", "app/wiki/_routing.md"):
        assert newcomer.read(page) == (EXAMPLES / page).read_text("utf-8")
