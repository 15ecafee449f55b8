import codecs

import pytest

from support.user import KICKOFF
from tenure.errors import TenureError
from tenure.text.decode import decode, encode_like

RUSSIAN = "Выручку считаем по дате отгрузки, а не по дате оплаты.\n"
GERMAN = "Die Größe der Warteschlange ist für alle gleich.\n"
ENGLISH = "We retry failed jobs three times, then park them in the dead letter queue.\n" * 40
SAVED = [
    *((RUSSIAN, encoding) for encoding in ("utf-8", "utf-8-sig", "cp1251", "koi8-r", "cp866")),
    *((RUSSIAN, encoding) for encoding in ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")),
    ("Пиши кратко.\n", "cp1251"),
    ("In the old reports these columns были marked as optional.\n", "cp1251"),
    ("The sales team writes между in the name of such a range.\n", "cp1251"),
    (GERMAN, "cp1252"),
    ("It costs €5 — “cheap”, he said…\n", "cp1252"),
    ("Price: £20\n", "cp1252"),
    ("Nous avons décidé d’utiliser une file d’attente.\n", "cp1252"),
    ("La finestra apparirà solo dopo che il lavoro è finito.\n", "cp1252"),
    ("Meet at the café", "cp1252"),
    ("\x1b[31mÉchec\x1b[0m de la tâche après trois essais\a\n", "cp1252"),
    ("\x1b[31mОшибка\x1b[0m: задача не выполнена\n", "cp1251"),
    ("Задача не выполнена после трёх попыток\x1a", "cp866"),
    ("Да\n", "utf-16-le"),
    ("Użyliśmy kolejki, błąd był mały\n", "cp1250"),
    ("Αποφασίσαμε να χρησιμοποιήσουμε ουρά\n", "cp1253"),
    ("我们决定使用队列来处理重试\n", "gbk"),
    ("再試行にはキューを使うことにしました。\n", "cp932"),
]


@pytest.mark.parametrize(("text", "encoding"), SAVED)
def test_a_file_reads_as_it_was_typed(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding), "a.md") == text


@pytest.mark.parametrize(("text", "encoding"), SAVED)
def test_an_edit_keeps_the_encoding(text, encoding):
    assert encode_like(text + "More.\n", text.encode(encoding)) == (text + "More.\n").encode(encoding)


@pytest.mark.parametrize(("text", "encoding"), SAVED)
def test_a_file_reads_the_same_with_english_around_it(text, encoding):
    page = f"---\ntype: concept\n---\n{ENGLISH}{text}{ENGLISH}"
    assert decode(page.encode(encoding), "a.md") == page


def test_english_with_curly_quotes_is_read():
    text = "".join(f"Set “retries_{n}” in the config.\n" for n in range(30))
    assert decode(text.encode("cp1252"), "a.md") == text


@pytest.mark.parametrize(
    "data",
    [
        RUSSIAN.encode() * 3 + b"\xff" + RUSSIAN.encode(),
        RUSSIAN.encode()[:-3],
        "".join(f"{n}. {GERMAN}" for n in range(9)).encode() + "It’s late.\n".encode("cp1252"),
    ],
    ids=["a bad byte", "cut short", "a line in another encoding"],
)
def test_damaged_utf8_is_refused(data):
    with pytest.raises(TenureError, match="Save it as UTF-8"):
        decode(data, "a.md")


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "cp866"])
def test_a_short_russian_file_still_reads_with_our_line_in_it(newcomer, encoding):
    newcomer.write("CLAUDE.md", "Пиши кратко.\n".encode(encoding))
    newcomer.run("init", "--yes")
    assert decode(newcomer.files()["CLAUDE.md"], "CLAUDE.md") == "Пиши кратко.\n\n@AGENTS.md\n"


def test_slim_moves_the_sections_of_a_cp1251_file(newcomer):
    opening = "# Магазин\n\nПиши кратко.\n"
    section = f"\n## Платежи\n{RUSSIAN * 40}\n## Выпуск\n{RUSSIAN * 40}"
    newcomer.write("CLAUDE.md", (opening + section).encode("cp1251"))
    newcomer.run("init", "--yes")

    moves = newcomer.json("slim", "CLAUDE.md", "--yes")["sections"]

    assert [move["title"] for move in moves] == ["Платежи", "Выпуск"]
    assert RUSSIAN in newcomer.read(moves[0]["path"])
    assert newcomer.files()["CLAUDE.md"].startswith(opening.encode("cp1251"))


@pytest.mark.parametrize("text", ["", "é", "ok 😀\n", "BM25 ranks the pages.\n", "a +AGE- ~{b~}", "\x1b[31mred\x1b[0m"])
def test_utf8_is_never_taken_for_something_else(text):
    assert decode(text.encode(), "a.md") == text


@pytest.mark.parametrize(("mark", "encoding"), [(codecs.BOM_UTF16_BE, "utf-16-be"), (codecs.BOM_UTF32_BE, "utf-32-be")])
def test_an_edit_keeps_the_byte_order(mark, encoding):
    old = mark + RUSSIAN.encode(encoding)
    assert encode_like(decode(old, "a.md") + "ещё\n", old) == old + "ещё\n".encode(encoding)


def test_unchanged_lines_keep_their_bytes(chance):
    for _ in range(300):
        encoding = chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp1251"])
        old = "".join(f"строка {n}" + chance.choice(["\n", "\r\n"]) for n in range(6)).encode(encoding)
        assert encode_like(decode(old, "f") + "ещё\n", old).startswith(old)


def test_an_edit_that_would_respell_another_line_is_refused():
    old = "再試行にはキューを使うことにしました。\n".encode("cp932") + b"\xfb\xfc\n"  # Python writes this one as EE E0
    with pytest.raises(TenureError, match="would change its other lines"):
        encode_like(decode(old, "a.md") + "More.\n", old, "a.md")


@pytest.mark.parametrize(
    ("data", "way_out"),
    [
        (bytes(range(256)), "Save it as UTF-8."),
        (b"names\0parted\0by zeros, as `find` prints them\0", "Save it as UTF-8."),
        (b"%PDF-1.4\n", "Run: tenure add a.md"),
        (b"\x89PNG\r\n", "Describe it in a text file instead."),
    ],
)
def test_a_binary_file_is_refused_with_a_way_out(data, way_out):
    with pytest.raises(TenureError, match=r"a\.md is not text") as refusal:
        decode(data, "a.md")
    assert refusal.value.fix == way_out


def test_a_lesson_that_the_inbox_cannot_hold_is_refused(user):
    user.write("memory/inbox.md", RUSSIAN.encode("cp1251"))
    message = user.refused("learn", "--kind", "api", "--topic", "cafe", "--what", "It is shut.", "--do", "Try a café.")
    assert "memory/inbox.md reads as cp1251, which cannot hold 'é'. Nothing was written. Save it as UTF-8." in message


@pytest.mark.parametrize("path", ["wiki/index.md", "wiki/log.md"])
def test_a_title_that_the_index_or_log_cannot_hold_is_escaped(user, path):
    old = RUSSIAN.encode("koi8-r")
    user.write(path, old)
    user.page("hours", "See [[overview]].", fields="title: Café hours\n")
    user.write("raw/café.md", KICKOFF)
    user.ingest()
    assert user.files()[path].startswith(old)
    assert b"&#233;" in user.files()[path]


def test_a_page_whose_name_the_index_cannot_hold_is_still_linked(user):
    user.write("wiki/index.md", RUSSIAN.encode("koi8-r"))
    user.page("café", "Opening hours.")
    user.run("lint", "--fix")
    assert b"](concepts/caf%C3%A9.md)" in user.files()["wiki/index.md"]


def test_lint_accepts_a_percent_encoded_link_in_the_index(user):
    user.write("wiki/index.md", RUSSIAN.encode("koi8-r"))
    user.page("café", "Opening hours.")
    user.run("lint", "--fix")
    assert "--fix" not in user.run("lint").stdout


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Başarısız işleri üç kez yeniden deniyoruz, sonra nöbetçiyi çağırıyoruz.\n", "cp1254"),
        ("A sikertelen műveleteket háromszor próbáljuk újra, az időkorlát öt perc.\n", "cp1250"),
        ("A sikertelen műveleteket háromszor próbáljuk újra, az időkorlát öt perc.\n", "iso8859-2"),
        ("Невдалі завдання повторюємо тричі, а потім їх переглядає черговий.\n", "koi8-u"),
        (f"{ENGLISH}Finance calls it выручка.\n{ENGLISH}The column is отгрузка, not оплата.\n", "cp1251"),
    ],
    ids=["Turkish", "Hungarian", "Hungarian in ISO", "Ukrainian", "a few Russian words"],
)
def test_a_document_in_a_code_page_is_added_as_it_was_typed(user, text, encoding):
    user.run("add", user.write("notes.md", f"# Notes\n\n{text}".encode(encoding)))
    [raw] = user.root.glob("raw/*.md")
    assert raw.read_text("utf-8") == f"# Notes\n\n{text}"


def test_add_says_which_code_page_it_guessed_and_a_wrong_guess_can_be_replaced(user):
    text = "# Café\n\nIt’s open.\n"
    file = user.write("notes.md", text.encode().replace("’".encode(), b"\x92"))
    [warning] = user.json("add", file)["warnings"]
    assert "notes.md is not UTF-8, and was read as " in warning

    user.write("notes.md", text)
    added = user.json("add", file)

    [raw] = added["supersedes"]
    assert user.read(raw) == text
    assert "warnings" not in added


@pytest.mark.parametrize("way", [["--prepare"], ["--agent", "none"]], ids=["in a chat", "filing"])
def test_ingest_says_which_code_page_it_guessed_for_a_file_put_into_raw(user, way):
    user.write("raw/notes.md", RUSSIAN.encode("cp1251"))
    user.write("raw/wide.md", GERMAN.encode("utf-16"))

    [warning] = user.json("ingest", *way)["warnings"]

    assert "raw/notes.md is not UTF-8, and was read as cp1251." in warning


def test_a_merge_from_a_wrong_guess_is_mended_as_its_warning_says(user):
    text = "# Café\n\nThe café’s kitchen closes at six.\n"
    user.write("raw/notes.md", text.encode().replace("’".encode(), b"\x92"))
    [warning] = user.ingest()["warnings"]
    assert warning.endswith("save it as UTF-8 and run: tenure ingest raw/notes.md --force")

    user.write("raw/notes.md", text)
    user.ingest("Path('wiki/concepts/retry-policy.md').unlink(); merge()", "raw/notes.md", "--force")

    assert "The café’s kitchen" in user.read("wiki/concepts/retry-policy.md")
    assert user.json("lint")["errors"] == 0


@pytest.mark.parametrize("path", ["wiki/_routing.md", "memory/inbox.md"])
def test_lint_names_the_lessons_file_whose_code_page_was_guessed(user, path):
    user.rule("KEYS", "Rotate keys.", ["ключ"])
    user.learn("Храни время в UTC.")
    user.run("lint", "--fix")
    user.write(path, user.read(path).encode("cp1251"))

    assert user.findings() == [("encoding", path, 1)]


def test_lint_names_each_page_whose_code_page_was_guessed(user):
    page = f"---\ntype: concept\n---\n{RUSSIAN}"
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1251"):
        user.write(f"wiki/concepts/{encoding}.md", page.encode(encoding))
    user.write("wiki/concepts/stray.md", "---\ntype: concept\n---\nThe café".encode() + b"\x92s open.\n")

    def guessed():
        return {one["path"]: one["message"] for one in user.json("lint")["findings"] if one["code"] == "encoding"}

    found = guessed()
    assert list(found) == ["wiki/concepts/cp1251.md", "wiki/concepts/stray.md"]
    assert "was read as cp1251" in found["wiki/concepts/cp1251.md"]
    assert guessed() == found  # from the cache

    user.write("wiki/concepts/stray.md", page)
    assert list(guessed()) == ["wiki/concepts/cp1251.md"]


@pytest.mark.parametrize(
    "data",
    [RUSSIAN.replace("\n", "\r\n").encode("cp1251"), "# Café\n\nIt".encode() + b"\x92s open."],
    ids=["cp1251", "UTF-8 with a stray byte"],
)
def test_init_and_uninstall_leave_the_instructions_byte_for_byte(newcomer, data):
    newcomer.write("AGENTS.md", data)
    newcomer.run("init", "--yes")
    assert newcomer.files()["AGENTS.md"].startswith(data)
    newcomer.run("uninstall")
    assert newcomer.files()["AGENTS.md"] == data
