"""Words that a model reads live in Markdown files beside the code that fills them in."""

from pathlib import Path
from string import Template


def prompt(beside: str, name: str, **values: object) -> str:
    return Template(Path(beside).with_name(name).read_text("utf-8")).substitute(values)
