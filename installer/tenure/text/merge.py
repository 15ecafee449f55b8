"""Three-way merge by lines."""

from difflib import SequenceMatcher


def merge(base: str, theirs: str, ours: str) -> str | None:
    """Both sides' edits to `base`, or None where they touch the same lines differently."""
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    lines = _lines(base)
    edits = sorted(set(_edits(lines, _lines(theirs))) | set(_edits(lines, _lines(ours))))
    merged: list[str] = []
    position, inserted_at = 0, -1
    for start, end, replacement in edits:
        if start < position or start == end == inserted_at:
            return None
        merged += [*lines[position:start], *replacement]
        position, inserted_at = end, start if start == end else -1
    return "\n".join(merged + lines[position:])


def _lines(text: str) -> list[str]:
    return text.split("\n")


def _edits(base: list[str], edited: list[str]) -> list[tuple[int, int, tuple[str, ...]]]:
    steps = SequenceMatcher(None, base, edited, autojunk=len(base) > 5000).get_opcodes()
    return [(start, end, tuple(edited[first:last])) for kind, start, end, first, last in steps if kind != "equal"]
