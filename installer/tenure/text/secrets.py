"""Keys and passwords: finding them, and taking them out."""

import re

MASK = "[REDACTED]"
_NAME = (
    r"password|passwd|passphrase|pwd|secret(?:[_-]?(?:access[_-]?)?key)?|token"
    r"|(?:api|access|private|account)[_ -]?key|пароль|токен|密码|密钥"
)
# Each pattern's last group is the secret itself.
PATTERNS = {
    "private key": r"(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----"
    r"(?:[\w\s+/=:,\\]|-(?!----))*(?:-----END [A-Z ]{0,50}-----)?)",
    "API key": r"\b((?:AKIA|ASIA)[0-9A-Z]{16}|gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[a-z]-[\w-]{10,}"
    r"|sk-(?=[\w-]{0,200}[0-9A-Z])[\w-]{20,}|[sr]k_(?:live|test)_\w{16,}|AIza[\w-]{30,}|(?:npm|hf)_[A-Za-z0-9]{30,}"
    r"|pypi-[\w-]{50,}|\d{8,10}:AA[\w-]{30,}|hooks\.slack\.com/services/[\w/]{20,})",
    "token": r"(?<![\w-])(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,})",
    "credential": r"\b(?:Bearer|Authorization: (?:Basic|Token)) +((?=\S{0,200}[\d=])[\w.~+/=-]{12,})",
    "password in a URL": r"://[^\s:/@]{0,100}:([^\s/]{1,200})@",
    "password in a command": r"(?:\bmysql\w*\b[^\n]{0,100}? -p|\bsshpass -p ?"
    r"|\bcurl\b[^\n]{0,200}? (?:-u|--user) [^\s:]{1,50}:)(\S{4,})",
    "password in a sentence": r"(?i:password|пароль) (?:\w{1,20} ){0,3}"
    r"((?=\S{0,40}\d)(?=\S{0,40}[a-z])(?=\S{0,40}[A-Z])\S{8,})",
    "password": rf"(?i)(?:(?:{_NAME})[\"'*`]{{0,3}} ?(?::=|=>|[:=：]|\bis\b|—)\** *|--(?:password|token|api-key) +)"
    r"(\"[^\"\n]{4,200}\"|'[^'\n]{4,200}'|`[^`\n]{4,200}`|[^\s\"'`,;&]{4,})",
}
PLACEHOLDER = re.compile(
    r"[$<{%\[*(/~]|x{3}|\.\.\.|your|(?:os|process|env|settings|config|self)\.|.*[(\[]|[\d.]{1,5}$", re.I
)


def find_secrets(text: str) -> list[tuple[int, int, str]]:
    """Start, end and kind of each, in order."""
    spans: list[tuple[int, int, str]] = []
    for kind, pattern in PATTERNS.items():
        for found in re.finditer(pattern, text):
            start, end = found.span(1)
            if kind.startswith("password"):
                quoted = found[1][0] in "\"'`"
                start, end = (start + 1, end - 1) if quoted else (start, start + len(found[1].rstrip(".)")))
                if not _is_value(text[found.start() : start].lower(), text[start:end], quoted):
                    continue
            spans.append((start, end, kind))
    kept: list[tuple[int, int, str]] = []
    for span in sorted(spans):
        if not kept or span[0] >= kept[-1][1]:
            kept.append(span)
    return kept


def redact(text: str) -> tuple[str, int]:
    pieces, position = [], 0
    for start, end, _ in find_secrets(text):
        pieces.append(text[position:start])
        position = end
    return MASK.join([*pieces, text[position:]]), len(pieces)


def secret_warning(text: str, name: str) -> str | None:
    spans = find_secrets(text)
    if not spans:
        return None
    start, _, kind = spans[0]
    line = text.count("\n", 0, start) + 1
    more = f" and {len(spans) - 1} more" if len(spans) > 1 else ""
    return f"{name}:{line} seems to hold a secret ({kind}{more}). To remove the source, run: tenure purge {name}"


def _is_value(lead: str, value: str, quoted: bool) -> bool:
    """Whether what follows a name such as `password` is a secret, not prose or a stand-in for one."""
    if PLACEHOLDER.match(value) or value.lower() in ("none", "null", "true", "false"):
        return False
    if re.fullmatch(r"[A-Z]+(?:_[A-Z]+)+", value):
        return False
    if (
        lead.startswith(("://", "--", "mysql", "sshpass", "curl"))
        or lead.endswith("=")
        or (quoted and " is " not in lead)
    ):
        return True
    word = re.fullmatch(r"[^\W\d]+(?:-[^\W\d]+)*", value) and value[1:].islower()
    return not word or (lead.startswith(("passw", "пароль")) and ":" in lead and len(value) > 9)
