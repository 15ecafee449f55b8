"""Words that a model reads live in Markdown files beside the code that fills them in. On the hook's path."""

import os
import re
from functools import cache


def prompt(beside: str, name: str, heading: str | None = None, /, **values: object) -> str:
    """The file `name` beside a module, or what stands under one of its headings, with each $slot filled in."""
    text = _read(os.path.join(os.path.dirname(beside), name))
    if heading:
        text = text.partition(f"## {heading}\n")[2].partition("\n## ")[0].strip()
    if "$" not in text:
        return text
    return re.sub(r"\$(\w+)", lambda slot: str(values[slot[1]]), text)


@cache
def _read(path: str) -> str:
    with open(path, encoding="utf-8") as file:
        return file.read()
