"""The head of every scripted `--agent-cmd`."""

import os
import sys
from pathlib import Path

brief = sys.stdin.read()
source, card = Path(os.environ.get("TENURE_SOURCE", "")), Path(os.environ.get("TENURE_CARD", ""))
home = Path(os.environ["HOME"])


def append(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with open(path, "a", encoding="utf-8") as file:
        file.write(text)


def edit(old, new, path="wiki/concepts/retry-policy.md"):
    Path(path).write_text(Path(path).read_text("utf-8").replace(old, new, 1), "utf-8")


def merge(name="retry-policy", quote=None, folder="wiki/concepts"):
    """Honest work: the source's last line, on one page."""
    last = source.read_text("utf-8").strip().split("\n")[-1]
    page = Path(f"{folder}/{name}.md")
    if not page.exists():
        append(page, f"---\ntype: concept\ntitle: {name.replace('-', ' ').capitalize()}\n---\n\n## Citations\n")
    claim = f"{last}\n\n## Citations\n"
    page.write_text(page.read_text("utf-8").replace("## Citations\n", claim), "utf-8")
    append(page, f'- [[sources/{card.stem}]] "{quote or last}"\n')
    append(card, f"\nIt bears on [[{name}]].\n")
