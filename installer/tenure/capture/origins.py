"""Where `add` took a document from. A card may hold no absolute path, so only this machine knows an outside one."""

import hashlib
import json
from pathlib import Path

from tenure.vault import local
from tenure.vault.project import Project

OUTSIDE = f"{local.STATE}/origins.json"


def origin_of(project: Project, file: Path) -> str:
    folder = hashlib.sha256(bytes(file.resolve().parent)).hexdigest()[:6]
    return project.name_of(file) or f"outside-{folder}/{file.name}"


def outside(project: Project) -> dict[str, str]:
    try:
        return dict(json.loads((project.root / OUTSIDE).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def remember(project: Project, files: list[Path]) -> None:
    if new := {origin_of(project, file): str(file.resolve()) for file in files if project.name_of(file) is None}:
        local.replace(str(project.root / OUTSIDE), json.dumps(outside(project) | new).encode())
