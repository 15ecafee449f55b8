"""The template, rendered to text. Copier only ever writes into a temporary folder."""

import shutil
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

from tenure.text.languages import language_name
from tenure.vault import yamltext
from tenure.vault.project import Project, Vault, join

ANSWERS = ".tenure/answers.yml"
SEEDS = ("overview.md", "index.md", "_index.md", "_routing.md", "log.md", "inbox.md", ".gitkeep")
SIBLING = (
    "AGENTS.md",
    "SCHEMA.md",
    "raw/",
    "wiki/overview.md",
    "wiki/index.md",
    "wiki/log.md",
    "wiki/sources/",
    "wiki/entities/",
    "wiki/concepts/",
    "wiki/analyses/",
)


@dataclass(frozen=True)
class Answers:
    ide: str = "both"
    language: str = "en"
    allow: bool = False
    mcp: bool = False


def read_answers(project: Project) -> Answers:
    """The language is the config's, where users change it."""
    kept = yamltext.lowered(yamltext.load(project.read(ANSWERS), ANSWERS))
    ide = yamltext.string(kept.get("ide"))
    return Answers(
        ide if ide in ("claude", "cursor") else "both",
        project.language,
        kept.get("allow") == "true",
        kept.get("mcp") == "true",
    )


def answers_text(answers: Answers) -> str:
    lines = "".join(f"{key}: {yamltext.scalar(value)}\n" for key, value in asdict(answers).items())
    return "# What `tenure init` was told. `tenure upgrade` renders the template with it.\n" + lines


def is_seed(path: str) -> bool:
    """A file that we create once and never upgrade: from then on it is the user's, or kept by code."""
    return path.rpartition("/")[2] in SEEDS


def template_root() -> Path:
    packaged = Path(__file__).parents[1] / "_template"
    return packaged if packaged.is_dir() else Path(__file__).parents[3]  # a checkout


def render(project: Project, answers: Answers) -> dict[str, str]:
    """Each file of every vault, by its path in the project."""
    import copier

    rendered = {}
    with tempfile.TemporaryDirectory() as scratch:
        # Given a git root, copier would render its latest tag and not its files.
        source = Path(scratch, "source")
        for name in ("template", "skills"):
            shutil.copytree(template_root() / name, source / name)
        shutil.copy(template_root() / "copier.yml", source)
        for number, vault in enumerate(project.vaults):
            out = Path(scratch, str(number))
            data: dict[str, object] = asdict(answers)
            data |= {
                key: f"{folder}/".lstrip("/")
                for key, folder in (("home", vault.home), ("wiki", vault.wiki), ("raw", vault.raw))
            }
            data |= {
                "language_name": language_name(answers.language),
                "sibling": vault.name if number else "",
            }
            copier.run_copy(str(source), out, data, defaults=True, quiet=True, settings=copier.Settings())
            for file in sorted(out.rglob("*")):
                name = file.relative_to(out).as_posix()
                unwanted = (number and not name.startswith(SIBLING)) or (
                    vault.adopted and name.startswith("wiki/") and file.name == ".gitkeep"
                )
                if file.is_file() and not unwanted:
                    rendered[_place(name, vault, sibling=number > 0)] = file.read_text("utf-8")
    return rendered


def _place(name: str, vault: Vault, sibling: bool) -> str:
    top, _, rest = name.partition("/")
    if top in ("wiki", "raw"):
        return join(vault.wiki if top == "wiki" else vault.raw, rest)
    return join(vault.home, name) if sibling or top in ("memory", "SCHEMA.md") else name
