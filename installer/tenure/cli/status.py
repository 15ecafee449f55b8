from dataclasses import asdict

import click

from tenure.cli import options
from tenure.cli.output import show
from tenure.text.tokens import one_line
from tenure.view.status import status


@click.command()
@options.vault_name
@options.as_json
def command(vault_name: str | None, as_json: bool) -> None:
    """Show what the vault holds, what waits, and what the last chat was given.

    Example: tenure status
    """
    project = options.current_project()
    now = status(project, options.chosen_vaults(project, vault_name))
    given, left_out = now.last_chat["given"], now.last_chat["over_budget"]
    rows = {
        "Pending": _some(now.pending),
        "Pages": [_tally(now.pages)],
        "Contradictions": _some([f"{one['path']}:{one['line']} {one['text']}" for one in now.contradictions]),
        "Changed origins": _some(now.changed_origins),
        "Inbox": [
            f"{now.inbox} of {now.inbox_max}",
            *(f"{e['id']} ({e['topic']}) expires in {e['days']} d" for e in now.expiring[:2]),
        ],
        "Rules": [_tally(now.rules)],
        "Always on": [
            f"L0 {now.l0_tokens} of {now.l0_budget} tokens, with skills' descriptions",
            ", ".join(f"{path} {cost:,}" for path, cost in now.always_on.items()),
        ],
        "Last chat got": _some(
            [f"{one['name']} for {one['why']}" for one in given],
            5,
            "nothing: no trigger matched" if now.hook_ran else "nothing",
        ),
        "Over its budget": _some([one["name"] for one in left_out], 2, ""),
        "Hook last ran": [
            "{at}, on {what}".format(**now.hook_ran) if now.hook_ran else "never on this machine; see: tenure doctor"
        ],
        "Hook last failed": ["{at}: {what}".format(**now.hook_failed)] if now.hook_failed else [],
        "Problems": _some(now.problems, 2, ""),
        "Next": [now.next_step],
    }
    lines = [
        f"{'' if n else label:17}{one_line(text, 140)}"
        for label, texts in rows.items()
        for n, text in enumerate(texts)
        if text
    ]
    show(as_json, asdict(now) | {"next": now.next_step}, lines)


def _some(items: list[str], most: int = 2, otherwise: str = "none") -> list[str]:
    return items[:most] + [f"and {len(items) - most} more"] * (len(items) > most) or [otherwise]


def _tally(counts: dict[str, int]) -> str:
    return ", ".join(f"{number} {kind}" for kind, number in counts.items()) or "none"
