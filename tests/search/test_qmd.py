import pytest

from support.clients import install, provide
from support.user import KICKOFF


@pytest.fixture
def user(user):
    user.write("../home/.config/tenure/config.yml", "search: qmd\n")
    return user


def test_the_real_qmd_takes_our_file_and_search_goes_through_it(user):
    provide(user, "qmd")
    user.page("Redis Cache", "Sessions live here.", fields="description: Where state lives.\n")
    found = user.json("search", "sessions", cwd="wiki/rules")
    assert found["mode"] == "qmd" and [hit["path"] for hit in found["hits"]] == ["wiki/concepts/Redis Cache.md"]
    assert "Where state lives." in user.run("search", "sessions", "--json", program=["qmd"]).stdout
    user.page("kafka", "Events live here.")
    assert user.found("events") == ["wiki/concepts/kafka.md"]
    question = user.json("search", "where exactly do sessions go")
    assert question["mode"] == "lex" and question["hits"] and "QMD found nothing" in question["warnings"][0]


def test_an_ingest_ends_with_qmd_and_outlives_its_failure(user):
    program, _ = install("qmd")
    provide(user, "qmd")
    (user.root.parent / "home/bin/qmd").unlink()
    # `embed` would download gigabytes, so it alone is stood in for.
    user.program(
        "qmd", f'#!/bin/sh\necho "$1" >> "$HOME/calls"\n[ "$1" = embed ] && exit "$EMBED"\nexec {program} "$@"\n'
    )
    user.write("raw/a.md", KICKOFF)
    assert user.ingest(EMBED="0")["qmd"] == "QMD indexed 5 documents."
    assert user.read("../home/calls").split() == ["update", "status", "embed", "cleanup"]
    user.write("raw/b.md", "More on billing.\n")
    done = user.ingest(EMBED="1")
    assert done["merged"] == ["raw/b.md"] and "qmd embed failed" in done["qmd"]


def test_without_qmd_or_with_a_committed_config_search_still_answers(user):
    assert "not on PATH" in user.json("search", "audit")["warnings"][0]
    user.commit()
    user.git("add", "-f", ".qmd/index.yml")
    found = user.json("search", "audit")
    assert found["hits"] and "is committed" in found["warnings"][0]
