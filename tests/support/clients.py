"""Real agent CLIs, from an install of the tests' own, talking to a scripted model."""

import json
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from filelock import FileLock

from support.user import REPOSITORY

PACKAGES = {
    "claude": ("@anthropic-ai/claude-code@2.1.358", 18),
    "codex": ("@openai/codex@0.177.3", 18),
    "copilot": ("@github/copilot@1.0.102", 18),
    "qwen": ("@qwen-code/qwen-code@0.24.4", 22),
    "qmd": ("@tobilu/qmd@2.8.3", 22),
    "prettier": ("prettier@3.10.3", 18),
    "markdownlint-cli2": ("markdownlint-cli2@0.24.2", 22),
}
TRUST_HOOKS = "--dangerously-bypass-hook-trust"
HOME = REPOSITORY / ".venv/clients"


def install(name):
    """The program and the Node that runs it."""
    package, oldest = PACKAGES[name]
    if not shutil.which("npm") or not (node := shutil.which("node")):
        pytest.skip(f"there is no npm to install {package} with")
    if int(subprocess.check_output([node, "--version"]).lstrip(b"v").split(b".")[0]) < oldest:
        pytest.skip(f"{package} needs Node {oldest}")
    folder = HOME / package.rpartition("/")[2]
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        if not (folder / "done").exists():
            subprocess.run(["npm", "install", "--no-audit", "--no-fund", "--prefix", folder, package], check=True)
            (folder / "done").touch()
    return folder / "node_modules/.bin" / name, node


def provide(user, name):
    program, node = install(name)
    folder = Path(user.env["HOME"], "bin")
    folder.mkdir(exist_ok=True)
    for link, target in ((name, program), ("node", node)):
        (folder / link).unlink(missing_ok=True)
        (folder / link).symlink_to(target)
    user.env |= {
        "ANTHROPIC_API_KEY": "dummy",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "COPILOT_PKG_CACHE_HOME": str(HOME / "unpacked"),
        "DISABLE_AUTOUPDATER": "1",
        "NODE_COMPILE_CACHE": str(HOME / "compiled"),
    }
    trusted = {"hasCompletedOnboarding": True, "projects": {str(user.root): {"hasTrustDialogAccepted": True}}}
    Path(user.env["HOME"], ".claude.json").write_text(json.dumps(trusted))


@cache
def own_network():
    unshare = shutil.which("unshare")
    return (
        [unshare, "-rn"]
        if unshare and subprocess.run([unshare, "-rn", "true"], capture_output=True).returncode == 0
        else []
    )


def beside_model(user, script, *command, **options):
    """The command's result, and each request that had tools."""
    plan, log = Path(user.env["HOME"], "script.json"), Path(user.env["HOME"], "requests.jsonl")
    plan.write_text(json.dumps(script))
    log.write_text("")
    program = [*own_network(), sys.executable, str(Path(__file__).with_name("model.py")), str(plan), str(log)]
    done = user.run(*command, program=program, OWN_NETWORK="1" if own_network() else "", **options)
    return done, [request for request in map(json.loads, log.read_text().splitlines()) if request.get("tools")]


def chat(user, prompt, script, *arguments):
    """One Claude Code chat, in its default permission mode unless told otherwise."""
    mode = () if "--permission-mode" in arguments else ("--permission-mode", "default")
    done, requests = beside_model(user, script, "claude", "-p", prompt, "--output-format", "json", *mode, *arguments)
    return json.loads(done.stdout), requests


def codex_chat(user, prompt, script, *arguments):
    """The requests of one Codex chat, with approvals and the sandbox off. Hooks run only with `TRUST_HOOKS`."""
    provider = 'model_providers.scripted={name="scripted", base_url="$MODEL/v1", wire_api="responses"}'
    model = ["-c", provider, "-c", "model_provider=scripted", "-m", "gpt-5.5"]
    options = ["--trust", "-s", "danger-full-access", "-c", "analytics.enabled=false", *arguments]
    return beside_model(user, script, "codex", "exec", *model, *options, prompt)[1]


def copilot_chat(user, prompt, script, *arguments, **env):
    """The requests of one Copilot chat, with all tools allowed."""
    model = {"COPILOT_OFFLINE": "true", "COPILOT_PROVIDER_BASE_URL": "$MODEL/v1", "COPILOT_MODEL": "scripted"}
    options = ["--trust-folder", "--allow-all-tools", *arguments]
    return beside_model(user, script, "copilot", "-p", prompt, *options, **(model | env))[1]


def text_of(request):
    return json.dumps(request["messages"], ensure_ascii=False)
