"""Raw files and their cards."""

import posixpath
import re

from tenure.errors import TenureError
from tenure.text.clock import today
from tenure.text.dates import parse_date
from tenure.text.markdown import headings, plain, without_code
from tenure.text.slug import unused
from tenure.vault import frontmatter
from tenure.vault.catalogue import Catalogue
from tenure.vault.change import Change
from tenure.vault.files import INSTRUCTIONS
from tenure.vault.page import digest, title_of
from tenure.vault.project import Vault, relative

PROVENANCE = ("origin", "original", "supersedes")
OUTLINE = {
    "en": ("Filed, not merged yet. The text is in", "Outline"),
    "ru": ("Подшит, но ещё не сведён. Текст:", "Содержание"),
}


def pending(catalogue: Catalogue, vault: Vault) -> list[str]:
    """Sources with no card or only a filed one: saved chats first, then by date and name."""
    cards = catalogue.cards
    replaced = set() if not vault.adopted else _named_by_pages(catalogue, vault)
    waiting = [
        path
        for path in catalogue.raw_files
        if catalogue.vault_of(path) is vault
        and (cards[path].status == "filed" if path in cards else path not in replaced)
    ]
    return sorted(waiting, key=lambda path: (not _is_chat(catalogue, path), _date(path), path.rsplit(".", 1)[0]))


def new_card_path(change: Change, vault: Vault, raw: str) -> str:
    name = re.sub(r"[\[\]|#^`\n]+", "-", posixpath.basename(raw).rsplit(".", 1)[0])
    free = unused(name, lambda n: f"{n.lower()}.md" in INSTRUCTIONS or change.exists(vault.page(f"sources/{n}.md")))
    return vault.page(f"sources/{free}.md")


def filed_card(language: str, vault: Vault, raw: str, text: str, **provenance: str) -> str:
    """A card made without a model: the source's title, its opening and its outline."""
    document = frontmatter.parse(text)
    title = plain(title_of(raw, document), 120)
    note, outline = OUTLINE.get(language, OUTLINE["en"])
    resource = relative(raw, vault.home)
    body = f"# {title}\n\n{note} `{resource}`.\n"
    if found := [heading for heading in headings(document.body) if plain(heading.text, 120) != title][:30]:
        body += f"\n## {outline}\n" + "".join(f"- {plain(heading.text, 100)}\n" for heading in found)
    return frontmatter.set_fields(
        body,
        type="source",
        title=title,
        description=plain(document.get("description") or document.get("context") or _opening(document.body), 160)
        or None,
        resource=resource,
        sha256=digest(text),
        **{key: provenance.get(key) or None for key in PROVENANCE},
        status="filed",
        updated=today(),
    )


def _opening(body: str) -> str:
    """The first paragraph that is a sentence, not a date or a label."""
    for paragraph in re.split(r"\n\s*\n", body[:5000]):
        lines = [line for line in paragraph.strip().split("\n") if line[:1] not in "#|-*<!>`~"]
        if len(without_code(" ".join(lines)).strip()) > 40:
            return " ".join(lines)
    return ""


def _named_by_pages(catalogue: Catalogue, vault: Vault) -> set[str | None]:
    """Some wikis keep no cards: a page names the raw files that it was made from."""
    pages = [page for page in catalogue.of(vault) if page.status != "filed"]
    return {catalogue.raw_of(page._replace(sources=(name,))) for page in pages for name in page.sources}


def _is_chat(catalogue: Catalogue, path: str) -> bool:
    try:
        with (catalogue.project.root / path).open("rb") as file:
            return re.search(rb"(?m)^type: chat\r?$", file.read(200)) is not None
    except OSError:
        return False


def _date(path: str) -> str:
    try:
        return parse_date(posixpath.basename(path)[:10]) or "9999"
    except TenureError:
        return "9999"
