from importlib.util import find_spec

import click

from tenure.cli import options
from tenure.errors import no_extra


@click.command()
def command() -> None:
    """Serve search and reading over MCP, on stdio.

    `tenure init --mcp` registers it with your editor.

    Example: tenure mcp
    """
    project = options.current_project()
    if not find_spec("mcp"):
        raise no_extra("The MCP server", "mcp")
    from tenure.mcp.server import serve

    serve(project.root)
