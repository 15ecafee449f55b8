"""Records a release: a vault that it made, and what programs could see of it.

Run it once, with the Python that the release is installed in: PYTHONPATH=tests python tests/release/record.py COMMIT
"""

import base64
import json
import sys
import tempfile
from pathlib import Path

from conftest import new_user
from release import surface
from release.stored import unpack
from support import warm
from support.user import CHAT, KICKOFF, REVIEW

RUSSIAN = (
    "---\ntype: concept\ntitle: Выручка\n---\n# Выручка\n\nВыручку считаем без возвратов, по дате отгрузки товара.\n"
)


def make_vault(user):
    user.run("init", "--yes", "--mcp")
    user.write("docs/kickoff.md", KICKOFF)
    user.write("docs/review.md", REVIEW)
    user.run("add", "docs")
    user.ingest()
    user.run("save-raw", "--title", "Queues", stdin=CHAT)
    user.write("wiki/concepts/vyruchka.md", RUSSIAN.encode("cp1251"))
    user.run("vault", "add", "logistics")
    user.write("logistics/raw/2026-03-04--depot.md", "# Depot\n\nThe depot in Leeds closes at six.\n")
    user.ingest("merge('depot')", "--vault", "logistics")
    for chat in ("one", "two"):
        cues = ["--keyword", "pgbouncer", "--path", "db/**", "--forbid", "cache_size=[1-9]"]
        user.learn("Set statement_cache_size=0.", *cues, chat=chat)
        push = ["--forbid-command", "git push .*--force"]
        core = user.learn("Never force a push.", *push, chat=chat, topic="git", what="A push lost work.")
        old = user.learn("Install with npm.", "--keyword", "npm", chat=chat, topic="packages", what="Yarn failed.")
    user.run("core", core["tag"], "--yes")
    user.run("revoke", old["tag"], "--reason", "We moved to pnpm.")
    image = ["--keyword", "dockerfile", "--path", "**/*.dockerfile", "--path", "ops/**"]
    user.learn("Pin the base image.", *image, topic="docker", what="A rebuild broke.", kind="workaround")
    user.learn("Храни время в UTC.", "--keyword", "часовой пояс", topic="время", what="Отчёт съехал на час.")
    user.hook("UserPromptSubmit", prompt="tune pgbouncer")
    user.run("lint", "--fix")


def stored(file):
    try:
        return file.read_bytes().decode()
    except UnicodeDecodeError:
        return {"base64": base64.b64encode(file.read_bytes()).decode()}


def someone(scratch):
    return new_user(Path(tempfile.mkdtemp(dir=scratch)).resolve())


with tempfile.TemporaryDirectory() as scratch:
    warm.renders = Path(scratch)
    maker = someone(scratch)
    make_vault(maker)
    names = {file.relative_to(maker.root).as_posix(): file for file in maker.root.rglob("*") if file.is_file()}
    files = {name: stored(file) for name, file in names.items() if not name.startswith(".tenure/local/cache/")}
    record = {"files": files, "options": surface.options()}
    for part in (surface.tour, surface.setup_tour, surface.mcp_tools):
        record[part.__name__] = part(unpack(files, someone(scratch)))
text = json.dumps(record, ensure_ascii=False, indent=1, sort_keys=True, default=sorted)
Path(__file__).with_name(f"{sys.argv[1]}.json").write_text(text + "\n", "utf-8")
