import click

from tenure.cli import options
from tenure.cli.output import show
from tenure.scaffold.doctor import doctor


@click.command()
@options.as_json
def command(as_json: bool) -> int:
    """Check the launcher, hooks, skills, agent, index and template.

    Example: tenure doctor
    """
    results, warnings = doctor(options.current_project())
    lines = [f"ok     {one.check}" if one.ok else f"FAULT  {one.check}: {one.message} {one.fix}" for one in results]
    ok = all(result.ok for result in results)
    show(as_json, {"ok": ok, "checks": results}, lines, warnings)
    return not ok
