"""Any file that `add` takes, as Markdown."""

from contextlib import suppress
from dataclasses import dataclass
from json import JSONDecodeError
from pathlib import Path

from tenure import limits
from tenure.errors import TenureError
from tenure.knowledge.capture import convert, exports, formats, subtitles
from tenure.knowledge.capture.assets import Illustrated, asset_name, with_images
from tenure.knowledge.capture.mail import read_mail
from tenure.knowledge.capture.notebook import read_notebook
from tenure.knowledge.capture.pdf import read_pdf
from tenure.knowledge.capture.reading import Reading, reading_as
from tenure.text import markup
from tenure.text.decode import decode, guess_warnings, read_bytes
from tenure.text.tokens import one_line

RESPELLED = {
    "": markup.from_plain,
    ".txt": markup.from_plain,
    ".rst": markup.from_rst,
    ".mdx": markup.from_mdx,
    ".adoc": markup.from_adoc,
    ".asciidoc": markup.from_adoc,
}
SHOW_IMAGES = (*formats.MARKUP, *formats.HTML, ".ipynb", "")  # that lie beside them


@dataclass(frozen=True)
class Document:
    file: Path
    text: str
    saved: str  # the date in its properties, if any
    assets: dict[str, bytes]
    images: list[Path]  # the files that came along
    warnings: list[str]
    original: str  # the asset that it was converted from, if any


def read_document(file: Path) -> Document:
    ending = file.suffix.lower()
    formats.refuse_unread(ending, str(file))
    limit = limits.SOURCE_BYTES
    if ending in formats.BULKY:
        limit = limits.ORIGINAL_BYTES
    return _document_of(file, read_bytes(file, str(file), limit))


def piped_document(file: Path, data: bytes) -> Document:
    """What came on stdin, read as a file of this name. JSON needs no ending to say what it is."""
    if not file.suffix and data.lstrip().startswith((b"{", b"[")):
        with suppress(ValueError, RecursionError):
            exports.parsed(decode(data, str(file)))
            file = file.with_suffix(".json")
    return _document_of(file, data)


def _document_of(file: Path, data: bytes) -> Document:
    name = str(file)
    ending = formats.true_ending(file, data)
    formats.refuse_unread(ending, name)
    with reading_as(ending, name):
        reading = _read(data, ending, name)
    _check_length(reading.text, name)

    illustrated = Illustrated(reading.text, assets={}, found=[], missing=[])
    if ending in SHOW_IMAGES:
        illustrated = with_images(file, reading.text)
    assets = dict(illustrated.assets)
    original = ""
    if ending in formats.CONVERTED:
        original = asset_name(file.with_suffix(ending), data)
        assets[original] = data
    return Document(
        file=file,
        text=illustrated.text,
        saved=reading.saved,
        assets=assets,
        images=illustrated.found,
        warnings=[*reading.warnings, *_not_found(illustrated.missing, name)],
        original=original,
    )


def _read(data: bytes, ending: str, name: str) -> Reading:
    if ending == ".pdf":
        return read_pdf(data, name)
    if ending in formats.ZIPPED:
        return convert.read_zipped(data, ending, name)
    if ending in formats.HTML:
        return convert.read_html(data, name)
    if ending in formats.MAIL:
        return read_mail(data, name)
    reading = _read_text(_decoded(data, ending, name), ending, name)
    guessed = guess_warnings(data, name, "save it as UTF-8 and add it again.")  # a raw file is kept for good
    return reading._replace(warnings=(*guessed, *reading.warnings))


def _decoded(data: bytes, ending: str, name: str) -> str:
    try:
        return decode(data, name)
    except TenureError:
        if ending in formats.DOCUMENTS + formats.IMAGES or b"\0" not in data:
            raise
        cause = f"{name} is not text, nor a format that Tenure reads."
        raise TenureError("not-text", cause, "Export it as text, PDF or DOCX.", path=name) from None


def _read_text(text: str, ending: str, name: str) -> Reading:
    if ending in formats.MARKDOWN or not text.strip():
        return Reading(text)
    if ending in RESPELLED:
        return Reading(RESPELLED[ending](text))
    if ending in formats.SUBTITLES:
        return _read_subtitles(text, name)
    if ending == ".ipynb":
        return read_notebook(text)
    if ending in formats.JSON:
        return _read_json(text, name)
    return Reading(_as_code(text, ending))


def _read_subtitles(text: str, name: str) -> Reading:
    transcript = subtitles.as_markdown(text)
    if not transcript:
        raise TenureError("empty", f"{name} holds no timed cue.", "If it is plain text, rename it to .txt.", path=name)
    return Reading(transcript)


def _read_json(text: str, name: str) -> Reading:
    try:
        return exports.read_export(exports.parsed(text))
    except JSONDecodeError as error:  # often a config with comments, which reads well enough
        warning = f"{name}:{error.lineno} is not valid JSON, so the file was taken as it is."
        return Reading(_as_code(text, ".json"), warnings=(warning,))


def _as_code(text: str, ending: str) -> str:
    language = "".join(filter(str.isalnum, ending))
    return markup.fenced(text, language) + "\n"


def _not_found(images: list[str], name: str) -> list[str]:
    images = sorted(set(images))
    if len(images) > 1:
        return [f"{name} shows {len(images)} images that were not found: {one_line(', '.join(images), 100)}"]
    return [f"{name} shows {image}, which was not found." for image in images]


def _check_length(text: str, name: str) -> None:
    if not text.strip():
        raise TenureError("empty", f"{name} is empty.", "Add a file that holds text.", path=name)
    if len(text.encode()) > limits.SOURCE_BYTES:
        megabytes = limits.SOURCE_BYTES // limits.MB
        raise TenureError("too-large", f"{name} holds over {megabytes} MB of text.", "Split it.", path=name)
