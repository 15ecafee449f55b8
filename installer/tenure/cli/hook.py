import click

from tenure.hooks.run import run


@click.command(context_settings={"ignore_unknown_options": True, "allow_extra_args": True})
@click.pass_obj
def command(project: object) -> None:
    """Answer an editor's event, given as JSON on stdin. Always exits 0.

    Example: echo '{"hook_event_name": "UserPromptSubmit", "prompt": "add a migration"}' | tenure hook
    """
    run(str(project) if project else None)
