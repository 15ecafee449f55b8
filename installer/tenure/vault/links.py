"""Links in a page's text, in both spellings."""

import re
from urllib.parse import unquote

from tenure.text.markdown import without_code

WIKILINK = re.compile(r"\[\[([^\[\]\n]{1,300}(?:\[[^\[\]\n]{0,100}\][^\[\]\n]{0,200})?)\]\]")
MARKDOWN_LINK = re.compile(
    r"\[([^\[\]\n]{0,300})\]\([ \t]*(<[^<>\n]{1,500}>|(?:[^\s()]|\([^\s()]{0,100}\)){1,500})"
    r"(?:[ \t]+[\"'][^\n)]{0,300})?\)"
)
URL = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:(?![ :])|//")
Link = tuple[str, int]  # the target and its line; a Markdown link's target starts with ./ or ../ or /


def wiki_target(inside: str) -> str:
    """The page that `[[inside]]` names, with any #heading still on: a name may hold a # too."""
    return inside.partition("|")[0].rstrip("\\").strip()


def markdown_target(destination: str) -> str:
    """The file that a Markdown link names, or nothing for a URL or an anchor."""
    destination = destination.strip("<>")
    path = "" if URL.match(destination) else unquote(re.split(r"[#?]", destination)[0])
    return path if not path or path.startswith(("./", "../", "/")) else "./" + path


def find_links(text: str, offset: int = 0) -> tuple[Link, ...]:
    if "[" not in text:
        return ()
    prose = without_code(text)
    # The target is read from the text itself, since a name may hold `code`.
    found = [(link.start(), wiki_target(text[link.start(1) : link.end(1)])) for link in WIKILINK.finditer(prose)]
    if "](" in prose:
        found += [(link.start(), markdown_target(link[2])) for link in MARKDOWN_LINK.finditer(prose)]
    links, line, position = [], offset + 1, 0
    for start, target in sorted(found):
        line += prose.count("\n", position, start)
        position = start
        if target and target[0] not in "#^" and prose[start - 1 : start] != "\\":
            links.append((target, line))
    return tuple(links)


def without_links(text: str) -> str:
    return MARKDOWN_LINK.sub(" ", WIKILINK.sub(" ", text))


def link_to(name: str) -> str:
    """A link to a page, given its path within the wiki."""
    if re.search(r"[\[\]|#^`\n]", name):
        from urllib.parse import quote

        return f"[{re.sub(r'[^-_./ 0-9A-Za-z]', ' ', name)}]({quote(name)})"
    return f"[[{name.removesuffix('.md')}]]"
