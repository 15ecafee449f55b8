import sys

import click

from tenure.cli import options
from tenure.cli.output import progress, show
from tenure.search.index import with_index
from tenure.search.meaning import setup
from tenure.text.tokens import counted
from tenure.vault import personal


@click.command()
@click.option("--model", metavar="M", help="A Hugging Face name or a local folder. Default: by the vault's languages.")
@click.option("--off", is_flag=True, help="Go back to keywords alone.")
@options.as_json
def command(model: str | None, off: bool, as_json: bool) -> None:
    """Turn on search by meaning: fetch a model, and embed what changed.

    Example: tenure embed
    """
    project = options.current_project()
    if off:
        setup.choose(project, None)
        show(as_json, {"model": None}, ["Search uses keywords alone."])
        return
    if not setup.has_extra():
        raise setup.NO_EXTRA
    from tenure.search.meaning.model import load_model
    from tenure.search.meaning.vectors import Vectors

    current = setup.chosen(project)
    kept = str(current) if current and setup.weights_in(current) else None
    folder = setup.fetch(
        model or kept or personal.settings().get("embed_model") or with_index(project, setup.default_for)
    )
    loaded = load_model(folder)
    done = with_index(project, lambda index: Vectors(index, loaded, float("inf"), _progress).refreshed)
    setup.choose(project, folder)
    line = f"Embedded {counted(done.embedded, 'section')}. Search is now hybrid, with {folder.name}."
    show(as_json, {"model": str(folder), "pages": done.pages, "embedded": done.embedded}, [line])


def _progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        click.echo(f"\r[{'#' * (30 * done // total):30}] {done}/{total} pages", err=True, nl=done == total)
    elif done % 200 == 0:
        progress(f"[{done}/{total}] embedded")
