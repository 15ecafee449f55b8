"""Words that a model reads live in Markdown files beside the code that fills them in."""

from pathlib import Path
from string import Template


def prompt(beside: str, name: str, heading: str | None = None, /, **values: object) -> str:
    """The file, or what stands under one of its headings."""
    text = Path(beside).with_name(name).read_text("utf-8")
    if heading:
        text = text.partition(f"## {heading}\n")[2].partition("\n## ")[0].strip()
    return Template(text).substitute(values)
