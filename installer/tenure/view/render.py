"""Untrusted Markdown as HTML. No `<` of a page reaches the parser, so every tag in the result is the parser's own."""

import html
import re
from urllib.parse import quote, unquote

from cmarkgfm import markdown_to_html_with_extensions
from cmarkgfm.cmark import Options

from tenure.text.markdown import without_code
from tenure.vault.catalogue import Catalogue
from tenure.vault.links import MARKDOWN_LINK, WIKILINK, markdown_target, wiki_target
from tenure.vault.project import KNOWLEDGE

LESS_THAN = "\ue000"
ANCHOR = re.compile(r'<a href="([^"]*)"[^>]*>(.*?)</a>', re.S)
IMAGE = re.compile(r'<img src="[^"]*" alt="([^"]*)"[^>]*>')


def to_html(text: str, path: str, catalogue: Catalogue, cited: dict[int, int] | None = None) -> str:
    """`cited` maps a line of `text` to its citation's number; that line's link then leads to the quote."""
    marked = _with_plain_links(text, cited or {}).replace(LESS_THAN, "").replace("<", LESS_THAN)
    extensions = ["table", "strikethrough", "autolink", "tasklist"]
    # "Unsafe" only keeps each link's address for us to judge.
    made = str(
        markdown_to_html_with_extensions(marked, Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_FOOTNOTES, extensions)
    )
    made = IMAGE.sub(r'<span class="muted">[image: \1]</span>', made)
    return ANCHOR.sub(lambda link: _anchor(link, path, catalogue), made).replace(LESS_THAN, "&lt;")


def _with_plain_links(text: str, cited: dict[int, int]) -> str:
    prose, pieces, position, waiting = without_code(text), [], 0, dict(cited)
    links = [*WIKILINK.finditer(prose), *(MARKDOWN_LINK.finditer(prose) if "](" in prose else ())]
    for link in sorted(links, key=re.Match.start):
        label = text[link.start(1) : link.end(1)]
        target = wiki_target(label) if link.re is WIKILINK else markdown_target(link[2])
        if link.start() < position or not target or prose[link.start() - 1 : link.start()] == "\\":
            continue
        if link.re is WIKILINK:
            label = label.partition("|")[2] or (
                target.rpartition("/")[2] if target.partition("/")[0] in KNOWLEDGE else target
            )
            label = re.sub(r"[\[\]*_\\|]", r"\\\g<0>", label)
        number = waiting.pop(text.count("\n", 0, link.start()), "") if waiting else ""
        pieces += [text[position : link.start()], f"[{label}](tenure:{number}:{quote(target, safe='')})"]
        position = link.end()
    return "".join([*pieces, text[position:]])


def _anchor(link: re.Match[str], path: str, catalogue: Catalogue) -> str:
    address, label = html.unescape(link[1]), link[2]
    if re.match(r"(?i)https?://|mailto:", address):
        return f'<a href="{link[1]}" rel="noreferrer noopener">{label}</a>'
    ours = re.fullmatch(r"tenure:(\d*):(.*)", address)
    target = unquote(ours[2]) if ours else markdown_target(address)
    if address.startswith("#") or target.startswith("#"):
        return label
    if not target:
        return f"{label} ({html.escape(unquote(address))})"
    found = catalogue.resolve(target, path)
    if found in catalogue.pages and label == html.escape(catalogue.pages[found].name, quote=False):
        label = html.escape(catalogue.pages[found].title)  # a file's name is not for reading
    if found in catalogue.pages and ours and ours[1] and catalogue.pages[found].is_card:
        return f'<a class="cite" href="#/quote/{ours[1]}/{quote(path)}">{label}</a>'
    if found and (found in catalogue.pages or found in catalogue.raw_files):
        return f'<a href="#/{"page" if found in catalogue.pages else "raw"}/{quote(found)}">{label}</a>'
    return label if found else f'<span class="broken" title="No such page">{label}</span>'
