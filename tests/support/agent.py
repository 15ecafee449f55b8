"""The head of every scripted `--agent-cmd`."""

import os
import sys


class Path(str):
    """As much of pathlib's as the scripts use. Importing that one would double the time of each of some 700 agents."""

    name = property(os.path.basename)
    stem = property(lambda self: os.path.splitext(self.name)[0])
    parent = property(lambda self: Path(os.path.dirname(self) or "."))

    def __truediv__(self, name):
        return Path(os.path.join(self, name))

    def exists(self):
        return os.path.exists(self)

    def unlink(self):
        os.unlink(self)

    def touch(self):
        append(self, "")

    def read_text(self):
        with open(self, encoding="utf-8") as file:
            return file.read()

    def write_text(self, text):
        self.write_bytes(text.encode())

    def write_bytes(self, data):
        with open(self, "wb") as file:
            file.write(data)


brief = sys.stdin.read()
source, card = Path(os.environ.get("TENURE_SOURCE", "")), Path(os.environ.get("TENURE_CARD", ""))
home = Path(os.environ["HOME"])


def append(path, text):
    os.makedirs(Path(path).parent, exist_ok=True)
    with open(path, "a", encoding="utf-8") as file:
        file.write(text)


def edit(old, new, path="wiki/concepts/retry-policy.md"):
    Path(path).write_text(Path(path).read_text().replace(old, new, 1))


def merge(name="retry-policy", quote=None, folder="wiki/concepts"):
    """Honest work: the source's last line, on one page."""
    last = source.read_text().strip().split("\n")[-1]
    page = Path(f"{folder}/{name}.md")
    if not page.exists():
        append(page, f"---\ntype: concept\ntitle: {name.replace('-', ' ').capitalize()}\n---\n\n## Citations\n")
    claim = f"{last}\n\n## Citations\n"
    page.write_text(page.read_text().replace("## Citations\n", claim))
    append(page, f'- [[sources/{card.stem}]] "{quote or last}"\n')
    append(card, f"\nIt bears on [[{name}]].\n")
