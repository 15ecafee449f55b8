"""Path patterns, as in .gitignore. On the hook's path."""

import re

PARAMETER = r"\[+[\w.]+\]+"  # a web framework's folder, such as `[id]` or `[[...slug]]`: never a set


def spellings(glob: str) -> list[str]:
    """The pattern with its {a,b} written out, and tidied."""
    start = glob.find("{")
    end = glob.find("}", start)
    if not 0 <= start < end or glob.count("{") > 4:
        return [glob.replace("\\", "/").removeprefix("./").rstrip("/")]
    choices = glob[start + 1 : end].split(",")[:10]
    return [one for choice in choices for one in spellings(glob[:start] + choice + glob[end + 1 :])]


def matches(glob: str, path: str) -> bool:
    """A pattern without a slash fits at any depth, and one that names a folder fits all below it."""
    return any(_fits(spelling, path.split("/")) for spelling in spellings(glob))


def needle(glob: str) -> str:
    """Text that any fitting path holds, so that few of a thousand patterns need trying."""
    first, *others = spellings(glob)
    if others:
        return ""
    texts = re.split(r"[*?]|\[.*\]", first)
    return max((text.strip("/") for text in texts), key=len)


def _fits(glob: str, names: list[str]) -> bool:
    if "/" not in glob:
        glob = f"**/{glob}"
    depths = {0}  # how many of the names the pattern so far can stand for
    for part in glob.lstrip("/").split("/"):
        if part == "**":
            depths = set(range(min(depths), len(names) + 1))
        else:
            depths = {depth + 1 for depth in depths if depth < len(names) and _name_fits(part, names[depth])}
        if not depths:
            return False
    return True


def _name_fits(pattern: str, name: str) -> bool:
    """Brackets are a set of characters, as in `v[0-9]`, and also plain letters, as in `[id].tsx`."""
    if "*" not in pattern and "?" not in pattern and "[" not in pattern:
        return pattern == name
    from fnmatch import fnmatchcase  # late, since most hooks meet no such pattern

    if fnmatchcase(name, pattern.replace("[", "[[]")):
        return True
    return not re.fullmatch(PARAMETER, pattern) and fnmatchcase(name, pattern.replace("[^", "[!"))
