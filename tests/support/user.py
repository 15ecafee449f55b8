"""A user with a home, a project and a shell, none of them the machine's."""

import json
import os
import shlex
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

from support.warm import TIMEOUT, needs_new_interpreter, run_warm

REPOSITORY = Path(__file__).parents[2]
TENURE = [sys.executable, "-m", "tenure"]
LAUNCHER = ["sh", ".tenure/run"]
KICKOFF = "# Kickoff\n\nDate: 2026-03-01\n\nFor billing we retry three times, then page someone.\n"
REVIEW = "# Client review\n\nDate: 2026-03-02\n\nIn the billing client MAX_RETRIES is 5.\n"
WHAT = "Prepared statements vanish behind pgbouncer."
DO = "Set statement_cache_size=0."
CHAT = (
    "## Summary and key findings\nWe chose quorum queues.\n## Detailed analysis\nMirrored ones lose messages.\n"
    "## Technical artifacts\n`x-queue-type: quorum`\n## Open questions and next steps\nNone.\n"
)


@dataclass
class User:
    root: Path
    env: dict

    def run(self, *arguments, stdin="", status=0, cwd="", program=None, prelude="", **env):
        """Run `tenure`, or another program. `program=TENURE` starts a new interpreter instead of using a warm one."""
        arguments = [str(argument) for argument in arguments]
        env = self.env | env
        if isinstance(stdin, str):
            stdin = stdin.encode()
        if program or needs_new_interpreter(env):
            assert not prelude
            command = [*(program or TENURE), *arguments]
            done = subprocess.run(
                command, cwd=self.root / cwd, env=env, input=stdin, capture_output=True, timeout=TIMEOUT
            )
        else:
            done = run_warm(arguments, self.root / cwd, env, stdin, prelude)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr, done.stderr
        assert status is None or done.returncode == status, done.stdout + done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def refused(self, *arguments, status=1, **options):
        """The one line that a refusal prints. It must leave the project as it was."""
        before = self.files()
        message = self.run(*arguments, status=status, **options).stderr
        assert message.count("\n") == 1, message
        assert self.files() == before
        return message

    def start(self, *arguments, **env):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen([*TENURE, *arguments], cwd=self.root, env=self.env | env, text=True, **pipes)

    def git(self, *arguments, **options):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "init.defaultBranch=main"]
        return self.run(*arguments, program=["git", *identity], **options).stdout

    def commit(self):
        if not (self.root / ".git").exists():
            self.git("init")
        self.git("add", "-A")
        self.git("commit", "-m", "Work")

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def edit(self, path, old, new):
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new))

    def has(self, path):
        return (self.root / path).exists()

    def files(self):
        """Every file that git would see."""
        top = f"{self.root}/"
        found = [os.path.join(folder, name) for folder, _, names in os.walk(top) for name in names]
        unseen = tuple(top + start for start in (".tenure/local", ".git/", ".qmd/"))
        seen = [file for file in found if not file.startswith(unseen) and os.path.isfile(file)]
        return {file.removeprefix(top): Path(file).read_bytes() for file in seen}

    def page(self, name, body, folder="concepts", kind="concept", fields=""):
        return self.write(f"wiki/{folder}/{name}.md", f"---\ntype: {kind}\n{fields}---\n{body}\n")

    def found(self, *arguments):
        return [hit["path"] for hit in self.json("search", *arguments)["hits"]]

    def findings(self, *arguments):
        report = self.json("lint", *arguments, status=None)
        return [(finding["code"], finding["path"], finding["line"]) for finding in report["findings"]]

    def agent(self, script="merge()"):
        """A custom agent's command. The script has the names in `support/agent.py`."""
        file = Path(self.env["HOME"], f"agent-{abs(hash(script))}.py")
        file.write_text(Path(__file__).with_name("agent.py").read_text() + "\n" + textwrap.dedent(script))
        return shlex.join([sys.executable, "-S", str(file)])

    def ingest(self, script="merge()", *arguments, **options):
        return self.json("ingest", "--agent-cmd", self.agent(script), *arguments, **options)

    def learn(self, do=DO, *arguments, chat="one", what=WHAT, topic="postgres", kind="surprise", **options):
        lesson = ["--kind", kind, "--topic", topic, "--what", what, "--do", do]
        return self.json("learn", *lesson, *arguments, CLAUDE_CODE_SESSION_ID=chat, **options)

    def drafts(self, **options):
        return [entry["do"] for entry in self.json("inbox", **options)["entries"]]

    def rule(self, tag, text, keywords=(), paths=(), fields="", commands=(), when=""):
        """A rule and its trigger, written by hand."""
        self.page(tag.lower(), f"# [{tag}] {text}", "rules", "rule", f"tag: {tag}\n{fields}")
        trigger = {
            "id": tag,
            "keywords": list(keywords),
            "paths": list(paths),
            "load": [f"wiki/rules/{tag.lower()}.md"],
        }
        trigger |= {key: value for key, value in (("commands", list(commands)), ("when", when)) if value}
        above, fence, below = self.read("wiki/_routing.md").partition("\n```\n")
        line = f"  - {json.dumps(trigger, ensure_ascii=False)}"
        self.write("wiki/_routing.md", above.removesuffix("\n") + f"\n{line}" + (fence or "\n") + below)

    def routed(self, *arguments, **options):
        return [item["tag"] or item["path"] for item in self.json("route", *arguments, **options)["items"]]

    def hook(self, event, chat="one", env=None, launched=False, **fields):
        """The hook's answer. `launched` goes through the launcher itself, and so starts a new interpreter."""
        payload = json.dumps({"hook_event_name": event, "session_id": chat, "cwd": str(self.root), **fields})
        program = LAUNCHER if launched else None
        said = self.run("hook", program=program, stdin=payload, TENURE_PROJECT=".tenure/..", **(env or {}))
        assert said.stderr == "" and '"allow"' not in said.stdout
        return json.loads(said.stdout) if said.stdout else None

    def program(self, name, script):
        """Put a program on this user's PATH."""
        file = Path(self.env["HOME"], "bin", name)
        file.parent.mkdir(exist_ok=True)
        file.write_text(script)
        file.chmod(0o755)
