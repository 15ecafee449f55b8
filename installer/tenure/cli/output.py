"""Printing a result as text or as JSON, and asking the user."""

import json
import sys
from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Any, NoReturn

import click

from tenure.errors import TenureError
from tenure.text.tokens import one_line


def show(as_json: bool, data: dict[str, Any], lines: Iterable[str], warnings: Iterable[str] = ()) -> None:
    warnings = list(warnings)
    if as_json:
        click.echo(json.dumps(data | ({"warnings": warnings} if warnings else {}), ensure_ascii=False, default=asdict))
        return
    for warning in warnings:
        progress(f"Warning: {warning}")
    if text := "\n".join(lines):
        click.echo(text)


def progress(line: str) -> None:
    click.echo(line, err=True)


def described(error: TenureError) -> dict[str, str | None]:
    return {"code": error.code, "message": one_line(error.message), "path": error.path}


def fail(error: TenureError, as_json: bool) -> NoReturn:
    if as_json:
        show(True, {"error": described(error)}, ())
    else:
        progress(one_line(error.message))
    sys.exit(error.status)


def listing(label: str, paths: list[str], most: int = 20) -> list[str]:
    more = [f"  and {len(paths) - most} more"] if len(paths) > most else []
    return [f"{label}:", *(f"  {path}" for path in paths[:most]), *more] if paths else []


def agrees(question: str, yes: bool, default: bool = False) -> bool:
    """Without a terminal nothing prompts, and only --yes is consent."""
    return yes or (sys.stdin.isatty() and sys.stderr.isatty() and click.confirm(question, default, err=True))


def consent(yes: bool) -> Callable[[str], None]:
    def require(question: str) -> None:
        if not agrees(question, yes):
            raise TenureError("needs-consent", f"{question} That needs the user's yes: in a terminal, or with --yes.")

    return require
