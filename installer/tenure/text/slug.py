"""File names from titles in any script."""

import re
from collections.abc import Callable

from anyascii import anyascii


def slug(title: str, length: int = 60) -> str:
    spaced = re.sub(r"[\u3400-\u9fff]", r" \g<0> ", title.replace("++", "pp"))
    name = "-".join(re.findall(r"[a-z0-9]+", anyascii(spaced).lower().replace("'", "")))
    return (name if len(name) <= length else name[: length + 1].rsplit("-", 1)[0][:length]) or "note"


def unused(name: str, taken: Callable[[str], bool]) -> str:
    """`name`, with the first suffix that makes it free."""
    free, number = name, 1
    while taken(free):
        number += 1
        free = f"{name}-{number}"
    return free
