"""Under a cap on memory and processor time."""

import sys

import pytest

CAPPED = "import resource as r; r.setrlimit(r.RLIMIT_AS, (700 << 20,) * 2); r.setrlimit(r.RLIMIT_CPU, (20, 20))"
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")


def test_files_of_gigabytes_are_refused_unread(user):
    for path in ("big.md", "big.pdf", "raw/big.md", "wiki/concepts/big.md"):
        with user.write(path, "").open("wb") as file:
            file.truncate(3 << 30)
    for command in (["add", "big.md"], ["add", "big.pdf"], ["lint"], ["ingest", "--agent-cmd", "true"]):
        done = user.run(*command, prelude=CAPPED, status=1)
        assert "over the limit" in done.stdout + done.stderr
    for command in (["search", "big", "--raw"], ["status"], ["view"], ["route", "big"]):
        user.run(*command, prelude=CAPPED)


def test_text_made_to_trip_a_regular_expression_does_not(user):
    for number, piece in enumerate(
        ("[", "[[a", "[a](", "`", "` ``", " ", "\n", "- ", "#", "a_", "token:", "://a:", '- [[a]] "')
    ):
        text = "x\n" + piece * (100_000 // len(piece)) + "x"
        user.write(f"docs/{number}.md", text)
        user.page(f"page-{number}", text, "rules" if number % 2 else "concepts")
    for command in (["add", "docs"], ["lint"], ["search", "x a token"], ["route", "x"], ["view"], ["review"]):
        assert user.run(*command, prelude=CAPPED, status=None).returncode in (0, 1), command
