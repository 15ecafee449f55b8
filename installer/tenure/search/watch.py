"""What a hook knows of the index without opening it. On the hook's path."""

from tenure.search.schema import INDEX
from tenure.typed import NamedTuple
from tenure.vault import local

WATCH = f"{local.CACHE}/pointers"
SIGNPOSTS = ("overview.md", "index.md", "_index.md", "README.md", "hot.md")


class Watch(NamedTuple):
    folders: list[str]
    stamps: list[int]
    languages: list[str]
    total: int
    lessons: tuple[str, ...]  # their folders; routing brings what is there
    is_behind: bool = False  # the last hook left changed pages to the next
    named: str = ""  # the files that pages name, each followed by a line end
    generic: frozenset[str] = frozenset()  # the terms of a page's name that a prompt need not say
    index_stamp: int = 0

    def is_knowledge(self, path: str) -> bool:
        return not path.startswith(self.lessons) and path.rpartition("/")[2] not in SIGNPOSTS

    def has_changed(self, root: str) -> bool:
        return local.stamps(root, self.folders) != self.stamps


def load_watch(root: str) -> Watch | None:
    if kept := local.load(f"{root}/{WATCH}"):
        return Watch._make(kept)
    return None


def save_watch(root: str, watch: Watch) -> None:
    stamped = watch._replace(index_stamp=local.stamp_at(f"{root}/{INDEX}"))
    local.save(f"{root}/{WATCH}", tuple(stamped))


def may_be_named(root: str, paths: list[str]) -> bool:
    """False only if no page names any of these files. That spares most edits the import of SQLite."""
    watch = load_watch(root)
    if not watch or any(path.rpartition("/")[2] + "\n" in watch.named for path in paths):
        return True
    return watch.has_changed(root) or watch.index_stamp != local.stamp_at(f"{root}/{INDEX}")
