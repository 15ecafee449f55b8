from itertools import groupby

import click

from tenure.cli import options
from tenure.cli.output import listing, show
from tenure.lint.finding import Finding
from tenure.lint.fix import fix
from tenure.lint.report import lint
from tenure.text.tokens import counted
from tenure.vault.catalogue import load_catalogue

SHOWN = 15


@click.command()
@click.option("--fix", "repair", is_flag=True, help="First repair what is pure bookkeeping.")
@click.option("--all", "everything", is_flag=True, help=f"List every finding, not {SHOWN} of each kind.")
@options.vault_name
@options.as_json
def command(repair: bool, everything: bool, vault_name: str | None, as_json: bool) -> int:
    """Check links, quotes, sources, indexes and rules.

    The exit status is 1 if there are errors; warnings do not count.

    Example: tenure lint --fix
    """
    project = options.current_project()
    vaults = options.chosen_vaults(project, vault_name)
    fixed = fix(project, vaults) if repair else []
    report = lint(load_catalogue(project), vaults)
    lines = listing("Fixed", fixed)
    for (severity, code), group in groupby(report.findings, lambda finding: (finding.severity, finding.code)):
        lines += _group(severity, code, list(group), everything)
    data = {"pages": report.pages, "errors": report.errors, "findings": report.findings}
    show(as_json, data | ({"fixed": fixed} if repair else {}), [*lines, report.verdict])
    return bool(report.errors)


def _group(severity: str, code: str, findings: list[Finding], everything: bool) -> list[str]:
    shown = findings if everything else findings[:SHOWN]
    lines = [f"{found.path}:{found.line}: {severity} {code}: {found.message}" for found in shown]
    hidden = len(findings) - len(shown)
    return lines + ([f"… and {counted(hidden, f'more {code} {severity}')}. See: tenure lint --all"] if hidden else [])
