import pytest

from support.user import DO

CHECK = "checks:\n  - {forbid: 'cache_size=[1-9]', paths: ['db/**'], bad: cache_size=100, good: cache_size=0}\n"


def test_by_default_it_checks_what_git_shows_as_added(user):
    user.rule("PG-CACHE", DO, ["pgbouncer"], fields=CHECK)
    user.write("db/old.py", "cache_size=5\n" + "filler\n" * 20)
    user.commit()
    user.git("switch", "-c", "work")
    user.git("mv", "db/old.py", "db/moved.py")
    user.write("db/moved.py", "    cache_size=5\n" + "filler\n" * 20 + "cache_size=7  # [PG-CACHE] on purpose\n")
    user.write("web/other.py", "cache_size=9\n")
    user.write("db/image.bin", bytes(range(256)))
    user.run("check")
    user.write("db/новый файл.py", "x = 1\r\ncache_size=100\r\n")
    expected = f"db/новый файл.py:2: [PG-CACHE] {DO}\n"
    assert user.run("check", status=1, cwd="web").stdout == expected
    user.run("check", "--staged")
    user.commit()
    user.run("check")
    assert user.run("check", "--base", "main", status=1).stdout == expected
    assert [found["line"] for found in user.json("check", "moved.py", cwd="db", status=1)["violations"]] == [1]


def test_without_git_it_asks_for_files(user):
    assert "Name the files" in user.refused("check", status=2)


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("(unclosed", "not a valid"),
        ("x*", "matches any text"),
        *((slow, "slow") for slow in ("(a+)+$", r"^(\w+\s?)*;", "foo(a|aa)+b", "(x+x+)+y", "a.*.*.*.*b", "(.*a){20}$")),
    ],
)
def test_a_bad_pattern_is_refused_by_learn_and_flagged_by_lint(user, pattern, cause):
    assert cause in user.refused(
        "learn", "--kind", "api", "--topic", "t", "--what", "w", "--do", "d", "--forbid", pattern
    )
    user.rule("BAD-ONE", "x", ["x"], fields=f"checks:\n  - forbid: '{pattern}'\n")
    assert ("bad-check", "wiki/rules/bad-one.md", 5) in user.findings()


def test_everyday_patterns_are_accepted_and_reach_the_rule(user):
    patterns = [
        r"git push .*--force",
        r"\bprint\(.*\)",
        r"(?i)select\s+\*\s+from",
        r"^\s*import (os|sys)$",
        r"password=\w+",
        r"(\w+\.)+local\b",
    ]
    for number, pattern in enumerate(patterns):
        user.rule(f"OK-{number}", "x", ["x"], fields=f"checks: [{{forbid: '{pattern}'}}]\n")
    assert user.findings("--fix") == []
    user.learn(DO, "--forbid", r"password=\w+", "--path", "db/**")
    user.write("db/a.py", "password=abc")
    tag = user.learn(chat="two")["tag"]
    assert tag in user.run("check", "db", status=1).stdout


def test_a_check_that_cannot_fire_is_an_error(user):
    user.rule("PG-CACHE", DO, ["x"], fields=CHECK.replace("bad: cache_size", "bad: cachesize"))
    assert "cannot fire" in user.run("lint", status=1).stdout
