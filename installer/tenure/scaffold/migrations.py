"""Stored formats. Each step takes a project from the format before to the one it is listed under."""

from collections.abc import Callable

from tenure.vault import project as formats
from tenure.vault import yamltext
from tenure.vault.change import Change
from tenure.vault.local import CONFIG

STEPS: dict[int, Callable[[Change], None]] = {}  # format 1 is the first


def migrate(change: Change) -> list[int]:
    """Run the steps in order, as part of the upgrade's one commit. Gives the formats that were passed."""
    passed = list(range(change.project.format + 1, formats.FORMAT + 1))
    for number in passed:
        STEPS[number](change)
        change.write(CONFIG, yamltext.splice(change.read(CONFIG), "format", number))
    return passed
