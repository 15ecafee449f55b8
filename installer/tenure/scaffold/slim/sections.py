"""Cutting an instruction file into what stays and sections that move. Every line lands in exactly one of them."""

import re
from dataclasses import dataclass

from tenure.text.markdown import BULLET, Heading, headings, plain, without_fences
from tenure.text.tokens import tokens
from tenure.vault import blocks, frontmatter

WHOLE = 600  # tokens up to which a section keeps its subsections
OPENING = 150  # tokens up to which the file's title and first words stay
LOOSE = 80  # tokens to a page, where there are no headings to go by
FOLDERS = {
    "rules": r"rule|guideline|convention|style|standard|pitfall|lesson|critical|safety|polic|gotcha"
    r"|правил|стил|урок|соглашен",
    "architecture": r"architect|structure|layout|layer|design|overview|about|component|архитект|структур|обзор",
    "workflows": r"workflow|how to|step|checklist|releas|deploy|test|command|install|set ?up|start|adding"
    r"|debug|troubleshoot|contribut|build|процесс|релиз|команд|тест|установ|сборк|деплой",
}


@dataclass(frozen=True)
class Section:
    title: str
    parents: tuple[str, ...]
    text: str

    @property
    def folder(self) -> str:
        for title in (self.title, *reversed(self.parents)):
            for folder, cue in FOLDERS.items():
                if re.search(cue, title, re.I):
                    return folder
        return "references"


def cut(text: str, name: str) -> tuple[str, list[Section]]:
    """What stays is the front matter, a short opening, `@file` imports and our own block."""
    body = frontmatter.body_of(text)
    lines, prose = body.split("\n"), without_fences(body).split("\n")
    stays = {number for number, line in enumerate(prose) if re.fullmatch(r"\s*@[\w./~-]+\s*", line)}
    if span := blocks.span(body, name):
        stays |= set(range(body.count("\n", 0, span[0]), body.count("\n", 0, span[1]) + 1))
    movable = [line for number, line in enumerate(lines) if number not in stays]
    outline = headings("\n".join(movable))
    titled = bool(outline) and not "".join(movable[: outline[0].line]).strip() and outline[0].level == 1
    outline = outline[titled:]
    first = outline[0].line if outline else len(movable)
    opening = (
        first
        if tokens("\n".join(movable[:first])) <= OPENING
        else next(n for n, line in enumerate(movable) if line.strip()) + titled
    )
    stays |= set([number for number in range(len(lines)) if number not in stays][:opening])
    sections = _loose(movable[opening:first]) + _split(movable, outline, len(movable), ())
    kept = "\n".join(line for number, line in enumerate(lines) if number in stays)
    return text.removesuffix(body) + kept.rstrip("\n") + "\n", sections


def _split(lines: list[str], outline: list[Heading], end: int, parents: tuple[str, ...]) -> list[Section]:
    sections = []
    while outline:
        top = outline[0]
        count = next((n for n, heading in enumerate(outline) if n and heading.level <= top.level), len(outline))
        children, outline = outline[1:count], outline[count:]
        stop = outline[0].line if outline else end
        title, whole = _title(top.text), "\n".join(lines[top.line : stop])
        # Under a heading such as "Lessons", subsections are separate subjects however short they are.
        if not children or (tokens(whole) <= WHOLE and len(children) < 8):
            sections.append(Section(title, parents, whole))
            continue
        intro, inner = "\n".join(lines[top.line : children[0].line]), _split(lines, children, stop, (*parents, title))
        if intro.partition("\n")[2].strip():
            sections += [Section(title, parents, intro), *inner]
        else:  # a bare heading goes with its first subsection
            sections += [Section(inner[0].title, inner[0].parents, f"{intro}\n{inner[0].text}"), *inner[1:]]
    return sections


def _loose(lines: list[str]) -> list[Section]:
    """Text under no heading, cut between its bullets and paragraphs."""
    pieces: list[list[str]] = [[]]
    prose = without_fences("\n".join(lines)).split("\n")
    for number, line in enumerate(lines):
        starts = prose[number][:1].strip() and (BULLET.match(line) or not lines[number - 1].strip())
        if starts and tokens("\n".join(pieces[-1])) > LOOSE:
            pieces.append([])
        pieces[-1].append(line)
    texts = [text for piece in pieces if (text := "\n".join(piece)).strip()]
    return [Section(" ".join(_title(text.strip()[:200]).split()[:6]), (), text) for text in texts]


def _title(heading: str) -> str:
    return re.sub(r"^(?:[^\w\[]|\d+[.)] )+", "", plain(re.sub(r"[*]|<[^>]*>", "", heading), 80)) or "Notes"
