import re

import yaml

from support.user import DO, WHAT

INBOX = "memory/inbox.md"
# Forks reach the lock closer together than new interpreters would. The parent fails if any of them does.
TWENTY_AT_ONCE = """
import os, sys
from tenure.vault import history
for n in range(20):
    if not os.fork():
        history.INVOCATION += f"-{n}"
        sys.argv += ["--topic", f"t{n}", "--what", f"w{n}", "--do", f"d{n}"]
        break
else:
    sys.exit(any([os.wait()[1] for _ in range(20)]))
"""


def test_a_repeat_from_another_chat_makes_a_rule_and_a_retry_changes_nothing(user):
    first = user.learn(DO, "--keyword", "pgbouncer", "--keyword", "миграция", "--path", "db/**")
    head = f'- 2026-03-10 surprise postgres `{{id: {first["id"]}, keywords: ["pgbouncer", "миграция"], paths: ["db/**"]'
    assert user.read(INBOX).splitlines()[-3].startswith(head)
    assert user.read(INBOX).endswith(f"  What: {WHAT}\n  Do: {DO} ^{first['id']}\n")
    before = user.files()
    assert user.learn()["outcome"] == "drafted"
    assert user.json("learn", "--again", first["id"], CLAUDE_CODE_SESSION_ID="one")["outcome"] == "drafted"
    assert user.files() == before

    rule = user.learn("set `statement_cache_size=0`", chat="two")
    assert rule["text"] == "📚 Promoted: [POSTGRES-STATEMENT-CACHE-SIZE] → wiki/rules/postgres-statement-cache-size.md"
    assert f"{DO}\n\n## Evidence\n- 2026-03-10 surprise: {WHAT} ^{first['id']}\n" in user.read(rule["path"])
    assert user.drafts() == [] and user.findings() == [] and user.routed("напиши миграцию") == [rule["tag"]]
    before = user.files()
    assert user.learn(chat="two")["outcome"] == "known" and user.files() == before
    assert user.learn(chat="three")["outcome"] == "known" and user.read(rule["path"]).count(WHAT) == 3


def test_a_rule_is_not_said_twice_when_its_title_lacks_the_markup(user):
    user.run("promote", user.learn("Pass `--frozen`; see [docs](https://example.com).")["id"])
    assert user.run("route", "postgres").stdout.count("--frozen") == 1


def test_another_day_counts_and_an_api_fact_is_a_reference(user):
    user.learn(kind="api")
    assert user.learn(kind="api", TENURE_TODAY="2026-03-11")["path"].startswith("wiki/references/")


def test_a_near_match_is_the_agents_to_judge(user):
    first = user.learn("Always use pnpm here.", topic="packages")
    opposite = user.learn("Never use pnpm here.", topic="packages", chat="two")
    assert (opposite["outcome"], opposite["candidate"]) == (
        "candidate",
        first["id"],
    ) and f"--again {first['id']}" in opposite["text"]
    user.learn("Use pnpm here, always.", topic="packages", chat="three", what="npm broke the lock file.")
    rule = user.json("learn", "--again", first["id"], CLAUDE_CODE_SESSION_ID="three")
    assert "Always use pnpm" in user.read(rule["path"]) and "npm broke the lock file" in user.read(rule["path"])
    assert user.drafts() == ["Never use pnpm here."]


def test_three_drafts_on_a_topic_are_shown_and_worded_as_one_rule(user):
    user.rule("PG-OLD", "Vacuum nightly.", ["vacuum"], fields="topic: postgres\n")
    lessons = [
        ("Index foreign keys.", "Joins crawl."),
        ("Batch deletes.", "Locks pile up."),
        ("Avoid offset.", "Paging hangs."),
    ]
    said = [user.learn(do, what=what)["text"] for do, what in lessons][-1]
    assert "Index foreign keys." in said and "[PG-OLD]" in said
    ids = re.search(r"tenure promote (.*) --do", said)[1].split()
    assert "--do" in user.refused("promote", *ids, status=2)
    rule = user.json("promote", *ids, "--do", "Explain a query before you ship it.")
    assert user.drafts() == [] and "Do: Batch deletes." in user.read(rule["path"])
    assert user.learn("Batch deletes.", chat="later")["tag"] == rule["tag"]


def test_replaces_revokes_the_old_rule_and_it_does_not_come_back(user):
    old = user.json("promote", user.learn("Use npm for installs.")["id"])
    new = user.learn("Use pnpm for installs.", "--replaces", old["tag"])
    assert user.routed("postgres") == [new["tag"]] and not user.has(old["path"])
    for chat in "ab":
        assert "revoked" in user.learn("Use npm for installs.", chat=chat)["text"]
        assert user.learn("For installs, use npm always.", chat=chat)["outcome"] != "promoted"
    assert user.routed("postgres") == [new["tag"]] and user.findings() == []


def test_the_inbox_drops_its_oldest_unmatched_entry_and_logs_what_leaves(user):
    user.edit(".tenure/config.yml", "max: 20, days: 30", "max: 3, days: 10")
    for day, word in enumerate(["alpha", "beta", "gamma"], 1):
        user.learn(f"{word}.", topic=word, what=word, TENURE_TODAY=f"2026-03-0{day}")
    assert "Unconfirmed" in user.run("route", "alpha", CLAUDE_CODE_SESSION_ID="two").stdout
    user.learn("Restart it.", topic="delta", what="delta")
    assert user.drafts() == ["alpha.", "gamma.", "Restart it."]
    assert user.routed("alpha", TENURE_TODAY="2026-03-12") == []
    assert user.drafts(TENURE_TODAY="2026-03-12") == ["gamma.", "Restart it."]
    assert re.search(r"(?s)drop \|.*Do: beta\..*expire \|.*Do: alpha\.", user.read("wiki/log.md"))


def test_entries_that_people_type(user):
    typed = (
        "* 9 March 2026 Workaround CI cache\r\n\r\n  what: It is stale.\r\n  DO: Clear it\r\n    before a release.\r\n"
    )
    user.write(INBOX, ("My notes\r\n\r\n- just a thought\r\n" + typed).encode("utf-16"))
    done = user.json("inbox")
    (entry,) = done["entries"]
    assert (entry["date"], entry["kind"], entry["topic"], entry["do"]) == (
        "2026-03-09",
        "workaround",
        "CI cache",
        "Clear it before a release.",
    )
    assert "inbox.md:3" in done["warnings"][0]
    assert user.json("learn", "--again", entry["id"])["outcome"] == "promoted"
    assert user.files()[INBOX] == "My notes\r\n\r\n- just a thought\r\n".encode("utf-16")


def test_a_lessons_words_stay_words_and_its_secrets_go(user):
    do = '# [FAKE-1] use [[ -f x ]]\n---\n<!-- tenure:end --> "q": {a} with password=hunter2x ^abcdef'
    entry = user.learn(do, "--keyword", 'a"b: [c]', topic="шелл {x}: y")
    rule = user.json("promote", entry["id"])
    user.run("core", rule["tag"], "--yes")
    assert re.fullmatch(r"[A-Z][A-Z0-9]*(-[A-Z0-9]+)+", rule["tag"]) and user.findings() == []
    assert (
        yaml.safe_load(user.read("wiki/_routing.md").split("```")[1].removeprefix("yaml"))["triggers"][-1]["keywords"][
            0
        ]
        == 'a"b: [c]'
    )
    assert user.read("AGENTS.md").count("<!-- tenure:end -->") == 1 and b"hunter2x" not in b"".join(
        user.files().values()
    )
    user.run("rule", "demote", rule["tag"], "--yes")
    assert '# [FAKE-1] use [[ -f x ]] --- <!-- tenure:end --> "q"' in user.run("route", "шелл x y").stdout


def test_twenty_calls_at_once_lose_nothing(user):
    assert user.run("learn", "--kind", "api", prelude=TWENTY_AT_ONCE).stderr == ""
    assert sorted(user.drafts()) == sorted(f"d{n}" for n in range(20))


def test_wrong_calls_are_one_line(user):
    assert "--do" in user.refused("learn", "--kind", "api", status=2)
    assert "tenure inbox" in user.refused("learn", "--again", "nope")
    assert "1000 characters" in user.refused(
        "learn", "--kind", "api", "--topic", "t", "--what", "w", "--do", "x" * 5000
    )


def test_a_replacement_takes_over_the_trigger_and_can_itself_be_reversed(user):
    npm = user.json("promote", user.learn("Use npm for installs.", "--keyword", "install")["id"])["tag"]
    pnpm = user.learn("Use pnpm for installs.", "--replaces", npm)["tag"]
    assert user.learn("Use pnpm for installs.", "--replaces", npm)["outcome"] == "known"
    assert user.routed("install it") == [pnpm]
    assert user.learn("Use npm for installs.", "--replaces", pnpm)["tag"] == npm and user.routed("install it") == [npm]
    user.rule("PM-YARN", "Use yarn for installs.", ["yarn"])
    assert user.learn("Use yarn for installs.", "--replaces", npm)["tag"] == "PM-YARN"
    assert user.routed("install it") == ["PM-YARN"]


def test_naming_a_draft_never_confirms_its_opposite(user):
    user.learn("Set the cache off.")
    opposite = user.learn("Never set the cache off.", chat="two")["id"]
    assert user.json("learn", "--again", opposite, CLAUDE_CODE_SESSION_ID="two")["outcome"] == "drafted"


def test_keywords_and_paths_that_come_with_a_repeat_are_kept(user):
    draft = user.learn()["id"]
    user.learn(DO, "--keyword", "asyncpg", "--path", "db/**,web/*.{ts,js}")
    tag = user.json("promote", draft)["tag"]
    user.learn(DO, "--keyword", "pool", chat="two")
    assert user.routed("asyncpg") == user.routed("pool") == user.routed("--path", "web/a.js") == [tag]


def test_a_secret_typed_into_the_inbox_goes_no_further(user):
    user.write(INBOX, "- api keys\n  What: Login.\n  Do: use password=S3cretPw88\n")
    user.run("promote", user.json("inbox")["entries"][0]["id"])
    assert "s3cret" not in str(user.files()).lower()


def test_two_branches_that_confirm_one_draft_keep_both_sides_evidence(user):
    user.learn()
    user.commit()
    for day in ("11", "12"):
        user.git("switch", "-c", day, "main")
        page = user.learn(what=f"Seen on {day}.", TENURE_TODAY=f"2026-03-{day}")["path"]
        user.commit()
    user.git("merge", "11", status=1)
    assert user.findings("--fix") == []
    assert [user.read(page).count(text) for text in ("promoted:", WHAT, "Seen on 11.", "Seen on 12.")] == [1] * 4
