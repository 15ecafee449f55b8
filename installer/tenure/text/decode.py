"""Bytes to text and back, for files as people really save them."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tenure import limits
from tenure.errors import TenureError

BOM = "\ufeff"
# What chardet may choose from. Each further code page makes it misread more short files in these.
ENCODINGS = (
    "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be",
    "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874",
    "koi8-r", "koi8-u", "cp866", "iso8859-2", "iso8859-7", "gb18030", "big5hkscs", "cp932", "euc-jp", "cp949",
)  # fmt: skip
MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# A passage ends with its line, or at a control that logs and DOS files hold, for which chardet would call it binary.
PLAIN = rb"[^\r\n\a\b\x1a\x1b\x80-\xff]"
# An accent needs the words on each side to tell its language. English around a word in another script only misleads.
AROUND = PLAIN + rb"{0,48}+"
AMONG_WORDS = AROUND + rb"(?![\x80-\xff]{4})(?:[\x80-\xff]+" + AROUND + rb")+"
ALONE = rb"[\x80-\xff]+" + PLAIN + b"?"  # an East Asian character may end in an ASCII byte
PASSAGE = re.compile(AMONG_WORDS + b"|" + ALONE)
LEAD_IN = b"The words of this file:"  # which makes a lone "£" or "é" Western
# More does not improve the guess, and would let a stray byte late in a UTF-8 file pass for a code page.
BYTES_SHOWN = 256
DOCUMENTS = {b"%PDF-": "a PDF", b"PK\x03\x04": "a DOCX or ZIP file"}
IMAGES = (b"\x89PNG", b"\xff\xd8\xff")
SAVE_AS_UTF8 = "Save it as UTF-8."


def decode(data: bytes, name: str) -> str:
    """The text, with LF line ends and no byte-order mark."""
    _refuse_documents(data, name)
    text, _ = _text_and_encoding(data, name)
    return _tidied(text)


def every_reading(data: bytes) -> Iterator[str]:
    """What `decode` would give with each guess that it could make."""
    for encoding in ENCODINGS:
        with suppress(UnicodeError):
            yield _tidied(data.decode(encoding))


def encode_like(text: str, old: bytes | None, name: str = "The file", *, escape: bool = False) -> bytes:
    """`text` in the encoding and line ends of the file that it replaces; unchanged lines keep their bytes.

    A character that the encoding lacks is refused. With `escape` it becomes a reference such as `&#233;`,
    which Markdown shows as the character.
    """
    before, encoding = _text_and_encoding(old or b"", name)
    if "\r" in before:
        text = _with_line_ends(text, before.removeprefix(BOM))
    if before.startswith(BOM):
        text = BOM + text
    if encoding == "utf-8":
        return text.encode("utf-8", "replace")
    if before.encode(encoding, "replace") != old:  # some East Asian characters have two spellings
        cause = f"{name} reads as {encoding}, and an edit would change its other lines. Nothing was written."
        raise TenureError("encoding", cause, SAVE_AS_UTF8, path=name)
    try:
        return text.encode(encoding, "xmlcharrefreplace" if escape else "strict")
    except UnicodeEncodeError as error:
        cause = f"{name} reads as {encoding}, which cannot hold {text[error.start]!r}. Nothing was written."
        raise TenureError("encoding", cause, SAVE_AS_UTF8, path=name) from None


def encoding_of(data: bytes, name: str) -> str:
    _, encoding = _text_and_encoding(data, name)
    return encoding


def guessed_code_page(data: bytes, name: str) -> str:
    """Empty for Unicode, which needs no guess."""
    encoding = encoding_of(data, name)
    if encoding.startswith("utf"):
        return ""
    return encoding


def guess_warnings(data: bytes, name: str, way_out: str) -> list[str]:
    code_page = guessed_code_page(data, name)
    if not code_page:
        return []
    return [f"{name} is not UTF-8, and was read as {code_page}. If its letters look wrong, {way_out}"]


def read_bytes(path: Path, name: str, limit: int) -> bytes:
    if path.exists() and not path.is_file():
        raise TenureError("not-text", f"{name} is not a regular file.", "Name a file that holds text.", path=name)
    if path.stat().st_size > limit:
        raise TenureError("too-large", f"{name} is over the limit of {limit // limits.MB} MB.", "Split it.", path=name)
    return path.read_bytes()


def read_text(path: Path, name: str, limit: int = limits.SOURCE_BYTES) -> str:
    return decode(read_bytes(path, name, limit), name)


def _tidied(text: str) -> str:
    text = text.removeprefix(BOM)
    if "\r" not in text:
        return text
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _refuse_documents(data: bytes, name: str) -> None:
    """Documents and images each have a better way out than saving them as UTF-8."""
    if data.startswith(IMAGES):
        cause = f"{name} is not text (it looks like an image)."
        raise TenureError("not-text", cause, "Describe it in a text file instead.", path=name)
    for signature, kind in DOCUMENTS.items():
        if data.startswith(signature):
            cause = f"{name} is not text (it looks like {kind})."
            raise TenureError("not-text", cause, f"Run: tenure add {name}", path=name)


def _text_and_encoding(data: bytes, name: str) -> tuple[str, str]:
    """The text, with any byte-order mark still on, and the codec that turns it into the same bytes."""
    # UTF-8 is our own format, and chardet is slow to load and takes a page that starts with "BM25" for a bitmap.
    if b"\0" not in data:
        try:
            return data.decode(), "utf-8"
        except UnicodeDecodeError:
            pass
    encoding = _detect(data)
    if not encoding:
        raise _not_text(name)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise _not_text(name) from None
    if "\0" in text:
        raise _not_text(name)
    return text, encoding


def _detect(data: bytes) -> str | None:
    """The name of a codec, or None for binary data."""
    import chardet

    found = chardet.detect(_shown(data), max_bytes=BYTES_SHOWN, include_encodings=ENCODINGS, compat_names=False)
    encoding = found["encoding"]
    if encoding not in ("utf-16", "utf-32"):
        return encoding
    # Under these two names Python would write the file back in this machine's byte order.
    order = "le" if data.startswith(codecs.BOM_UTF16_LE) else "be"
    return f"{encoding}-{order}"


def _shown(data: bytes) -> bytes:
    """The file without its plain English. chardet goes by that, so our own lines would change how the rest reads."""
    if b"\0" in data or data.startswith(MARKS):
        # UTF-16 and UTF-32 cannot be cut at any byte, and chardet wants several characters of them.
        return data[:BYTES_SHOWN] * 4
    return b" ".join([LEAD_IN, *PASSAGE.findall(data)])


def _not_text(name: str) -> TenureError:
    return TenureError("not-text", f"{name} is not text in an encoding that Tenure knows.", SAVE_AS_UTF8, path=name)


def _with_line_ends(text: str, before: str) -> str:
    """`text` with the line ends of `before`: a line that stays keeps its own, and a new one gets the commonest."""
    old_ends = re.findall(r"\r\n|\r|\n", before)
    usual = max(("\r\n", "\n", "\r"), key=old_ends.count)
    if old_ends.count(usual) == len(old_ends):
        return text.replace("\n", usual)
    from difflib import SequenceMatcher

    old_lines = re.split(r"\r\n|\r|\n", before)[:-1]
    *lines, last = text.split("\n")
    ends = [usual] * len(lines)
    matcher = SequenceMatcher(None, old_lines, lines, autojunk=False)
    for was, now, size in matcher.get_matching_blocks():
        ends[now : now + size] = old_ends[was : was + size]
    return "".join(line + end for line, end in zip(lines, ends, strict=True)) + last
