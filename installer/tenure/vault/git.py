"""Questions for git. Tenure makes no commit, and works where git is absent."""

import subprocess
from pathlib import Path


def git(folder: Path, *arguments: str) -> str | None:
    """What git printed, or None if it failed."""
    try:
        done = subprocess.run(
            ["git", "-c", "core.quotepath=off", "-c", "core.fsmonitor=false", "--literal-pathspecs", *arguments],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
    except OSError:
        return None
    return done.stdout.decode("utf-8", "replace") if done.returncode == 0 else None


def is_ignored(root: Path, path: str) -> bool:
    return git(root, "--no-literal-pathspecs", "check-ignore", "--no-index", "--", path) is not None
