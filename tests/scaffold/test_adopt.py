import shutil
import tarfile

import pytest

from support.user import KICKOFF

INDEX = "# My map\n\n## Storage, by hand\n- [[Redis]]\n"


@pytest.fixture
def theirs(newcomer):
    for path, text in {
        "wiki/index.md": INDEX,
        "wiki/log.md": "Newest first.\n",
        "wiki/_routing.md": "```yaml\ntriggers:\n  - keywords: [cache]\n    load: [topics/Redis.md]\n```\n",
        "wiki/topics/Redis.md": "---\ntitle: Redis: the cache\nrelated: [[Old Talk]], [[Gone]]\n"
        "source_count: 9\n---\nFast.\n",
        "wiki/topics/plain.md": "No header. [Redis](Redis.md) [[Redis: the cache]] [[plain]]\n",
        "wiki/sources/Old Talk.md": "---\ntype: source\nsource_file: raw/talk.md\n---\n[[plain]]\n",
        "wiki/sources/paper.md": "---\ntype: source\nsources: [paper.txt]\n---\nA paper.\n",
        "raw/talk.md": "A talk.",
        "raw/papers/paper.txt": "A paper.",
        "raw/new.md": KICKOFF,
        ".gitignore": "raw/\n",
        "GEMINI.md": "Be brief. " * 500,
        ".cursor/rules/always.mdc": "---\nalwaysApply: true\n---\nTabs.\n",
        ".cursor/rules/sometimes.mdc": "---\nalwaysApply: false\n---\nSpaces.\n",
        ".claude/skills/save-raw/SKILL.md": "My own skill.\n",
    }.items():
        newcomer.write(path, text)
    return newcomer


def test_a_wiki_is_adopted_byte_for_byte_and_works_as_it_is(theirs):
    before = theirs.files()
    report = theirs.run("init").stdout
    assert all(theirs.files()[path] == data for path, data in before.items() if path != ".gitignore")
    for line in (
        "4 pages, 2 source cards, 3 raw files (1 pending)",
        "always.mdc: about",
        "slim GEMINI.md",
        "Kept your own .claude",
    ):
        assert line in report
    assert "sometimes.mdc" not in report
    assert theirs.findings() == [
        ("broken-link", "wiki/topics/Redis.md", 3),
        ("bad-front-matter", "wiki/topics/Redis.md", 2),
    ]
    assert theirs.found("fast") == theirs.routed("warm the cache") == ["wiki/topics/Redis.md"]
    assert theirs.ingest('merge(folder="wiki/topics")')["merged"] == ["raw/new.md"]
    index = theirs.read("wiki/index.md")
    assert index.startswith(INDEX) and "[[topics/retry-policy]]" in index and "topics/Redis" not in index


def test_a_clone_without_its_ignored_raw_files_gets_one_warning(theirs):
    theirs.run("init")
    theirs.commit()
    shutil.rmtree(theirs.root / "raw")
    assert [finding for finding in theirs.findings() if finding[0] == "missing-raw"] == [("missing-raw", "raw", 1)]


def test_their_skill_is_replaced_on_request_and_comes_back(theirs):
    backup = theirs.json("init", "--yes")["backups"][".claude/skills/save-raw/SKILL.md"]
    assert theirs.read(backup) == "My own skill.\n" and "tenure" in theirs.read(".claude/skills/save-raw/SKILL.md")
    theirs.run("uninstall")
    assert theirs.read(".claude/skills/save-raw/SKILL.md") == "My own skill.\n"


@pytest.mark.parametrize(
    ("marker", "wiki"), [("docs/kb/wiki/index.md", "docs/kb/wiki"), ("Мои заметки/.obsidian/app.json", "Мои заметки")]
)
def test_a_vault_in_a_subfolder_is_found(newcomer, marker, wiki):
    newcomer.write(marker, "")
    newcomer.write(f"{wiki}/ideas/one.md", "Zebras.")
    newcomer.write("README.md", "Zebras, but no page.")
    newcomer.run("init")
    newcomer.run("add", newcomer.write("../home/note.md", KICKOFF))
    assert newcomer.found("zebras") == [f"{wiki}/ideas/one.md"]
    assert len(newcomer.ingest("merge(folder=card.parent.parent / 'ideas')")["merged"]) == 1
    assert newcomer.has(f"{wiki}/ideas/retry-policy.md") and newcomer.json("lint")["errors"] == 0


def test_the_public_vaults_are_adopted_with_no_page_changed(newcomer, shared):
    top = newcomer.root
    with tarfile.open(shared / "vaults/rust-wiki.tar.gz") as archive:
        archive.extractall(top / "rust", **({"filter": "data"} if hasattr(tarfile, "data_filter") else {}))
    for file in (shared / "vaults/okf-acme-retail").rglob("*.md"):
        newcomer.write("okf" / file.relative_to(shared / "vaults/okf-acme-retail"), file.read_bytes())
    for name, broken, query in (
        ("rust", [], "ownership"),
        ("okf", [("broken-link", "attesters/index.md", 3)], "gross margin"),
    ):
        newcomer.root = top / name
        before = newcomer.files()
        newcomer.run("init")
        assert before.items() <= newcomer.files().items() and newcomer.found(query)
        assert [finding for finding in newcomer.findings() if finding[0] != "orphan"] == broken


def test_a_flat_obsidian_vault_is_writable_and_a_card_may_link_its_source(newcomer):
    for path in (".obsidian/app.json", "Kafka.md", "Redis.md", "Nginx.md", "raw/old one.md"):
        newcomer.write(path, "Words.\n")
    newcomer.write("sources/talk.md", "From [the talk](../raw/old%20one.md).\n")
    newcomer.write("raw/new.md", KICKOFF)
    newcomer.run("init")
    cited = """append(card, "On [[Kafka]]."); append("Kafka.md", 'More.\\n- [[sources/new]] "we retry"')"""
    assert "not yours" in newcomer.ingest(cited + '; append("AGENTS.md", "x")', status=1)["failed"][0]["reason"]
    done = newcomer.ingest(cited)
    assert (done["merged"], done["updated"]) == (["raw/new.md"], ["Kafka.md"])


def test_a_wiki_folder_that_is_a_symlink_inside_the_project_works(newcomer):
    (newcomer.root / "real").mkdir()
    (newcomer.root / "wiki").symlink_to("real")
    newcomer.run("init")
    newcomer.write("raw/a.md", KICKOFF)
    assert newcomer.ingest('merge(folder="real/concepts")')["merged"] and newcomer.findings() == []
