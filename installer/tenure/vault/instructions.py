"""What is in every chat: our L0 block, its Critical Rules, and the user's own instruction files."""

import re
from contextlib import suppress

from tenure.errors import TenureError
from tenure.text.markdown import without_code
from tenure.text.tokens import tokens
from tenure.vault import blocks, frontmatter
from tenure.vault.project import Project, join

L0 = "AGENTS.md"
CRITICAL = re.compile(r"^#{1,6} +(?:Critical Rules|Критические правила).*\n", re.M | re.I)
FILES = (
    L0,
    "CLAUDE.md",
    "CLAUDE.local.md",
    ".claude/CLAUDE.md",
    "GEMINI.md",
    "QWEN.md",
    ".cursorrules",
    ".github/copilot-instructions.md",
)
IMPORT = re.compile(r"(?<!\S)@([\w./-]+\.\w+)")


def split_critical(block: str) -> tuple[str, str]:
    """Our block without the user's Critical Rules, and those rules."""
    heading = CRITICAL.search(block)
    end = block.rfind("\n") + 1
    return (block[: heading.end()] + block[end:], block[heading.end() : end]) if heading else (block, "")


def with_critical(block: str, rules: str) -> str:
    block = split_critical(block)[0]
    end = block.rfind("\n") + 1
    return block[:end] + ("" if CRITICAL.search(block) or not rules else "\n### Critical Rules\n") + rules + block[end:]


def l0_tokens(project: Project, agents_md: str | None = None) -> int:
    """Our block, and the descriptions of those of our skills that the model can invoke."""
    block = blocks.get(project.read(L0) if agents_md is None else agents_md, L0) or ""
    skills = (project.read(f"{editor}/skills/wiki-query/SKILL.md") for editor in (".claude", ".cursor"))
    return tokens(block + max((frontmatter.parse(skill).get("description") for skill in skills), key=len))


def always_on(project: Project) -> dict[str, int]:
    """Each file that some editor loads into every chat, with its tokens."""
    rules = [*project.root.glob(".cursor/rules/**/*.md*"), *project.root.glob(".claude/rules/**/*.md")]
    waiting = [*FILES, *sorted(file.relative_to(project.root).as_posix() for file in rules)]
    costs: dict[str, int] = {}
    seen = set()
    for path in waiting:
        with suppress(TenureError, OSError):
            if project.file(path) in seen or not (text := project.read(path)):
                continue
            seen.add(project.file(path))
            fields = frontmatter.parse(text)
            if path.endswith(".mdc") and fields.get("alwaysapply").lower() != "true":
                continue
            if not (path.startswith(".claude/rules/") and fields.get("paths")):
                costs[path] = tokens(text)
                waiting += [join(path, "..", name) for name in IMPORT.findall(without_code(text))]
    return costs


def with_more_critical(agents_md: str, line: str) -> str:
    block = blocks.get(agents_md, L0) or f"{blocks.BEGIN}\n{blocks.END}"
    return blocks.put(agents_md, L0, with_critical(block, split_critical(block)[1] + line))
