import re
import shlex
import shutil
import sys

import pytest

from support.user import REPOSITORY, TENURE

EXAMPLES = REPOSITORY / "examples"
WALKS = dict(re.findall(r"(?s)\n## (\w+)\n.*?```console\n(.*?)```", (EXAMPLES / "README.md").read_text("utf-8")))


@pytest.mark.parametrize("name", ["analytics", "app"])
def test_the_walk_through_holds(newcomer, name):
    shutil.copytree(EXAMPLES / name, newcomer.root, dirs_exist_ok=True)
    newcomer.program("tenure", f'#!/bin/sh\nexec {shlex.join(TENURE)} "$@"\n')
    assert newcomer.findings() == [] and newcomer.json("upgrade", "--dry-run")["updated"] == []
    for command, *expected in (step.strip().split("\n") for step in WALKS[name].split("$ ")[1:]):
        if command.startswith("export "):
            newcomer.env.update([command.removeprefix("export ").split("=")])
        said = newcomer.run("-c", command, program=["sh"], status=int(command.startswith("tenure check"))).stdout
        assert [line for line in expected if line not in said] == [], said


def test_the_examples_can_be_made_again(newcomer):
    newcomer.program("cp", f'#!/bin/sh\nexec {shutil.which("cp")} "$@"\n')
    newcomer.run(EXAMPLES / "make.py", newcomer.root, program=[sys.executable])
    for page in ("analytics/wiki/entities/klassifikator.md", "app/AGENTS.md", "app/wiki/_routing.md"):
        assert newcomer.read(page) == (EXAMPLES / page).read_text("utf-8")
