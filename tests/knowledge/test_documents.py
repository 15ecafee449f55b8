import io
import re
import zipfile
from datetime import datetime
from importlib.util import find_spec

import pytest

KEY = "AKIA" + "ABCDEFGH12345678"
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
needs_documents = pytest.mark.skipif(not find_spec("markitdown"), reason="the documents extra is not installed")


def pdf(text, stream="", about=""):
    if text:
        stream = f"BT /F1 12 Tf 72 700 Td ({text}) Tj ET"
    font = "<< /Font << /F1 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>"
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources {font} >>",
        f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
        f"<< {about} >>",
    ]
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R /Info 5 0 R >>\n%%EOF\n".encode()


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def docx(text, after="", members=None):
    body = f"<w:body><w:p><w:r><w:t>{text}</w:t></w:r>{after}</w:p></w:body>"
    return zipped({"word/document.xml": f"<w:document {WORD}>{body}</w:document>", **(members or {})})


def add_leak(user):
    cue = f"1\n00:00:01,000 --> 00:00:02,000\nThe zebra key is {KEY}\n"
    return user.json("add", user.write("../home/leak.srt", cue))


def files_holding(user, secret):
    files = [file for file in user.root.rglob("*") if file.is_file()]
    return [file for file in files if secret.lower().encode() in file.read_bytes().lower()]


@needs_documents
def test_pdf_docx_and_html_are_converted_and_their_originals_kept(user):
    user.write("docs/a.pdf", pdf("Zebras graze"))
    user.write("docs/b.DOCX", docx("Жирафы едят"))
    user.write("docs/c.html", "<title>T</title><script>evil()</script><p>Бегемоты спят</p>")

    from_pdf, from_docx, from_html = map(user.read, user.json("add", "docs")["filed"])

    assert from_pdf == "Zebras graze\n"
    assert from_docx == "Жирафы едят\n"
    assert from_html.startswith("# T\n")
    assert "Бегемоты спят" in from_html
    assert "evil" not in from_html
    assert len(list(user.root.glob("raw/assets/*-*"))) == 3


@needs_documents
@pytest.mark.parametrize(
    ("charset", "text"),
    [
        ("koi8-r", "Бегемоты спят"),
        ("windows-1250", "Příliš žluťoučký kůň"),
        ("shift_jis", "カバは眠る"),
        ("iso-8859-2", "Zażółć"),
        ("iso-8859-15", "5 €"),
        ("windows-1257", "ąžuolas"),
        ("koi8-u", "Їжак"),
        ("tis-620", "สวัสดี"),
        ("iso-2022-jp", "カバは眠る"),
    ],
)
def test_html_is_read_in_the_charset_that_it_declares(user, charset, text):
    page = f'<meta charset="{charset}"><p>{text}</p>'

    (raw,) = user.json("add", user.write("page.html", page.encode(charset)))["filed"]

    assert user.read(raw) == f"{text}\n"


@needs_documents
@pytest.mark.parametrize("encoding", ["cp1251", "utf-16", "utf-8"])
@pytest.mark.parametrize("head", ["", '<meta charset="utf-8">', '<meta charset="no-such">'])
def test_html_that_declares_no_code_page_is_read_as_it_was_saved(user, head, encoding):
    page = f"<html><head>{head}</head><body><p>Бегемоты спят в тёплой реке</p></body></html>"

    (raw,) = user.json("add", user.write("page.html", page.encode(encoding)))["filed"]

    assert user.read(raw) == "Бегемоты спят в тёплой реке\n"


@needs_documents
def test_a_pdf_dropped_into_raw_as_text_is_converted_by_add(user):
    user.write("raw/misnamed.txt", pdf("Lions roar"))
    (failure,) = user.ingest(status=1)["failed"]
    assert "tenure add raw/misnamed.txt" in failure["reason"]

    user.run("add", "raw/misnamed.txt")

    assert len(user.found("lion")) == 1
    assert len(list(user.root.glob("raw/assets/misnamed-*.pdf"))) == 1


@needs_documents
def test_a_scan_says_so(user):
    assert "may be a scan" in user.refused("add", user.write("scan.pdf", pdf("")))


@needs_documents
def test_a_broken_docx_is_refused(user):
    assert "cannot be read as DOCX" in user.refused("add", user.write("broken.docx", b"PK\x03\x04 no"))


@needs_documents
def test_a_pdf_keeps_its_spaces_rows_title_and_date(user):
    # TeX writes no space, only a gap.
    words = "[(the)-300(retry)-300(budget)-300(of each service in all)]TJ"
    stream = f"BT /F1 9 Tf 72 700 Td {words} 0 -14 Td (pay) Tj 90 0 Td (5) Tj ET"
    user.write("paper.pdf", pdf("", stream, "/Title (Retries) /CreationDate (D:20200304101500Z)"))

    assert user.json("add", "paper.pdf")["filed"] == ["raw/2020-03-04--paper.md"]
    assert user.read("raw/2020-03-04--paper.md") == "# Retries\n\nthe retry budget of each service in all\npay 5\n"


@needs_documents
def test_right_to_left_text_in_a_pdf_is_warned_of(user):
    letters = b"/Encoding << /Differences [97 /afii57664 /afii57665] >> /BaseFont"
    added = user.json("add", user.write("hello.pdf", pdf("ba").replace(b"/BaseFont", letters)))

    assert user.read(added["filed"][0]) == "אב\n"
    assert "right-to-left" in added["warnings"][0]


@needs_documents
def test_a_docx_keeps_its_comments_and_its_date(user):
    comment = '<w:comment w:id="0"><w:p><w:r><w:t>Legal wants a year.</w:t></w:r></w:p></w:comment>'
    members = {
        "word/comments.xml": f"<w:comments {WORD}>{comment}</w:comments>",
        "docProps/core.xml": "<core><title>Logs</title><created>2021-05-06T09:00:00Z</created></core>",
    }
    user.write("policy.docx", docx("Keep logs a week.", '<w:r><w:commentReference w:id="0"/></w:r>', members))

    user.run("add", "policy.docx")

    text = user.read("raw/2021-05-06--policy.md")
    assert text.startswith("# Logs\n\nKeep logs a week.")
    assert "Legal wants a year." in text


@needs_documents
def test_slides_sheets_and_books_are_converted(user):
    from openpyxl import Workbook
    from pptx import Presentation

    deck = Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[0])
    slide.shapes.title.text = "Roadmap"
    slide.notes_slide.notes_text_frame.text = "Mention the freeze."
    deck.save(user.root / "deck.pptx")
    book = Workbook()
    for row in (["Owners"], [], ["pay|out", datetime(2024, 1, 2), 0]):
        book.active.append(row)
    book.save(user.root / "owners.xlsx")
    package = '<p xmlns:dc="d"><dc:title>Handbook</dc:title><dc:date>2018-02-03</dc:date>'
    members = {
        "META-INF/container.xml": '<rootfile full-path="book.opf"/>',
        "book.opf": f'{package}<item id="a" href="a.html"/><itemref idref="a"/></p>',
        "a.html": "<p>Page the owner.</p>",
    }
    user.write("book.epub", zipped(members))

    added = user.json("add", "deck.pptx", "owners.xlsx", "book.epub")

    slides, sheets, _ = map(user.read, added["filed"])
    assert "# Roadmap" in slides and "Mention the freeze." in slides
    assert sheets == "## Sheet\n\n| Owners |  |  |\n| --- | --- | --- |\n| pay\\|out | 2024-01-02 | 0 |\n"
    assert "Page the owner." in user.read("raw/2018-02-03--book.md")


@needs_documents
def test_a_formula_with_no_stored_result_is_shown_and_warned_of(user):
    from openpyxl import Workbook

    book = Workbook()
    book.active.append([2, "=A1*2", "=A1*3", "=T(A1)"])
    book.save(user.root / "costs.xlsx")
    with zipfile.ZipFile(user.root / "costs.xlsx") as archive:
        members = {name: archive.read(name).decode() for name in archive.namelist()}
    sheet = members["xl/worksheets/sheet1.xml"].replace('r="D1"', 'r="D1" t="str"')
    members["xl/worksheets/sheet1.xml"] = re.sub(r"(?<=A1\*2</f>).*?(?=</c>)", "<v>4</v>", sheet)
    user.write("costs.xlsx", zipped(members))

    added = user.json("add", "costs.xlsx")

    assert "| 2 | 4 | =A1*3 |  |" in user.read(added["filed"][0])
    assert "costs.xlsx has 1 formula with no stored result, first at Sheet!C1." in added["warnings"][0]


@needs_documents
def test_a_page_is_dated_by_its_tags_and_a_mail_may_be_all_html(user):
    user.write("post.html", '<meta property="article:published_time" content="2017-08-09T10:00Z"><p>Shipped.</p>')
    user.write("news.eml", "Subject: News\nContent-Type: text/html\n\n<p>We <b>moved</b>.</p>")

    page, mail = user.json("add", "post.html", "news.eml")["filed"]

    assert page == "raw/2017-08-09--post.md"
    assert "We **moved**." in user.read(mail)


def test_without_the_extra_many_documents_get_one_line(user):
    for number in range(5):
        user.write(f"docs/{number}.pdf", pdf("Text"))

    said = user.run("add", "docs", status=1, prelude="import sys; sys.modules['pypdfium2'] = None").stderr

    assert said.count("\n") == 1
    assert "`documents` extra" in said and "4 more" in said


@pytest.mark.parametrize(
    ("name", "data", "way_out"),
    [
        ("export.zip", zipped({"a.md": "A"}), "Unpack it"),
        ("export.txt", zipped({"a.md": "A"}), "Unpack it"),
        ("plan.odt", zipped({"content.xml": ""}), "Save it as .docx"),
        ("plan.txt", b"{\\rtf1 Plan}", "Save it as .docx"),
        ("locked.docx", b"\xd0\xcf\x11\xe0\0", "no password"),
        ("call.mp4", b"\0\0", "transcript"),
        ("data.bin", bytes(range(256)), "Export it"),
        ("cut.ipynb", b'{"cells": [', "cannot be read as IPYNB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named_with_the_way_out(user, name, data, way_out):
    message = user.refused("add", user.write(name, data))

    assert name in message
    assert way_out in message


def test_a_secret_is_warned_of_before_an_agent_sees_it(user):
    added = add_leak(user)
    (raw,) = added["filed"]
    (warning,) = added["warnings"]
    assert f"{raw}:1" in warning
    assert KEY not in warning

    progress = user.run("ingest", "--agent-cmd", user.agent()).stderr
    assert progress.index("secret") < progress.index("merged after")


def test_purge_leaves_no_copy_of_a_source(merged):
    (raw,) = add_leak(merged)["filed"]
    merged.ingest(f'merge(); edit(" is {KEY}", " is known")')
    merged.run("search", "zebra", "--raw")
    merged.run("context")
    merged.run("ingest", raw, "--force", "--prepare")
    assert "--yes" in merged.refused("purge", raw)

    purged = merged.json("purge", raw, "--yes")

    assert purged["to_review"] == ["wiki/concepts/retry-policy.md"]
    assert "Git history" in purged["warnings"][0]
    assert files_holding(merged, KEY) == []
    assert f"purge | {raw}" in merged.read("wiki/log.md")
    assert merged.findings() == []
    assert "nothing to undo" in merged.refused("undo")


def test_purge_takes_only_a_source(user):
    assert "not a source" in user.refused("purge", "AGENTS.md", "--yes")
