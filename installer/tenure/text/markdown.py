"""The little Markdown structure that we need. Regular expressions, since a full parser is 17 times slower."""

import re
from dataclasses import dataclass

from tenure.text.tokens import one_line

FENCE = re.compile(r"[ \t>]*(?:[-*+] |\d+\. )?(`{3,}(?=[^`]*$)|~{3,})")
SPAN = re.compile(r"(?<!`)(`{1,3})(?!`)(?:(?!\n\n)[^\0]){1,400}?(?<!`)\1(?!`)")
HEADING = re.compile(r"^ {0,3}(#{1,6})[ \t]+(\S.*)$", re.M)
BULLET = re.compile(r"\s*(?:[-*+]|\d+[.)])\s+")


@dataclass(frozen=True)
class Heading:
    line: int  # counted from 0
    level: int
    text: str


def without_fences(text: str) -> str:
    """The text with fenced code blanked, so that offsets and line numbers still hold."""
    if "```" not in text and "~~~" not in text:
        return text
    lines, fence = text.split("\n"), ""
    for number, line in enumerate(lines):
        if fence:
            bare = line.strip(" \t>")
            if bare.startswith(fence) and not bare.strip(fence[0]):
                fence = ""
        elif ("```" in line or "~~~" in line) and (opened := FENCE.match(line)):
            fence = opened[1]
        else:
            continue
        lines[number] = " " * len(line)
    return "\n".join(lines)


def without_code(text: str) -> str:
    return SPAN.sub(lambda span: "\n".join(" " * len(line) for line in span[0].split("\n")), without_fences(text))


def headings(text: str) -> list[Heading]:
    prose, found, line, position = without_fences(text), [], 0, 0
    for heading in HEADING.finditer(prose):
        line += prose.count("\n", position, heading.start())
        position = heading.start()
        title = heading[2].rstrip()
        found.append(Heading(line, len(heading[1]), title.rstrip("#").rstrip() if " #" in title else title))
    return found


def section(text: str, names: tuple[str, ...]) -> range:
    """The lines under the first heading that has one of these lower-case names."""
    outline = headings(text)
    for index, heading in enumerate(outline):
        if heading.text.strip("*_: ").lower() in names:
            ends = (later.line for later in outline[index + 1 :] if later.level <= heading.level)
            return range(heading.line + 1, next(ends, text.count("\n") + 1))
    return range(0)


def plain(text: str, length: int | None = None) -> str:
    """Users' words for a line that we write: they can open no link, comment, code span or further line."""
    if "[" not in text and "<" not in text:
        return one_line(text.replace("`", ""), length)
    line = re.sub(r"!?\[([^\[\]]*)\]\([^()]*\)", r"\1", one_line(text))
    line = re.sub(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]", r"\1", line)
    return one_line(inert(line.replace("`", "")), length)


def inert(line: str) -> str:
    """The line, word for word, with what would be a link or an HTML comment escaped."""
    prose, pieces, position = without_code(line), [], 0
    for mark in re.finditer(r"(?<=\[)\[|(?<=\])\(|(?<=<)!(?=--)", prose):
        pieces.append(line[position : mark.start()])
        position = mark.start()
    return "\\".join([*pieces, line[position:]])


def paragraphs(text: str, size: int) -> list[str]:
    """Pieces of at most `size` characters that join to `text`, cut at the best break in reach."""
    pieces, start = [], 0
    while len(text) - start > size:
        cuts = (text.rfind(mark, start + size // 2, start + size) for mark in ("\n#", "\n\n", "\n", ". ", " "))
        end = next((cut + 1 for cut in cuts if cut >= 0), start + size)
        pieces.append(text[start:end])
        start = end
    return [*pieces, text[start:]]


def as_prose(text: str) -> str:
    """Users' words as a line of a page: `inert`, and the start of no heading, list, fence or conflict."""
    line = inert(one_line(text))
    return "\\" + line if re.match(r"#+ |[-*+] |```|~~~|---|[<>=|]", line) else line


def from_prose(text: str) -> str:
    """The words that `as_prose` was given."""
    return re.sub(r"(?<=\[)\\(?=\[)|(?<=\])\\(?=\()|(?<=<)\\(?=!--)|^\\(?=[-#*+`~<>=|])", "", text)
