"""What a text costs in a chat. On the hook's path: no imports."""


def tokens(text: str) -> int:
    """An estimate: four bytes of UTF-8 to a token."""
    return (len(text.encode("utf-8", "replace")) + 3) // 4


def one_line(text: str, length: int | None = None) -> str:
    line = " ".join(text.split())
    return line if length is None or len(line) <= length else line[: length - 1].rstrip() + "…"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
