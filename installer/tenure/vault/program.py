"""How to call Tenure from any folder, where PATH does not have it. On the hook's path."""

import os
import re
import sys

CALL = r"(?<![\w/.-])tenure(?= ([a-z-]+))"  # our name, and the word after it


def is_on_path() -> bool:
    folders = os.environ.get("PATH", "").split(os.pathsep)
    return any(os.access(os.path.join(folder, "tenure"), os.X_OK) for folder in folders if os.path.isabs(folder))


def in_full(root: str) -> str:
    """The script that was installed with us, or else the project's launcher."""
    script = os.path.join(os.path.dirname(sys.executable), "tenure")
    if os.path.isfile(script):
        return quoted(script)
    return "sh " + quoted(f"{root}/.tenure/run")


def spelled(root: str, text: str) -> str:
    """The text with each of our commands in a form that runs here."""
    if "tenure " not in text or is_on_path():
        return text
    from tenure.commands import COMMANDS  # late, since most hooks name no command

    call = in_full(root)

    def respelled(found: re.Match[str]) -> str:
        if found[1] in COMMANDS or found[1].startswith("-"):
            return call
        return found[0]  # the English word

    return re.sub(CALL, respelled, text)


def quoted(path: str) -> str:
    import shlex  # late, since most hooks name no command

    return shlex.quote(path)
