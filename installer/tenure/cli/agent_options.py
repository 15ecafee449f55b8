"""The options of commands that run an agent."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps

import click

from tenure.editors.headless.ask import Prepared
from tenure.editors.headless.choose import CLIS, Agent, choose
from tenure.errors import WrongCall

Command = Callable[..., int | None]
SECONDS = click.FloatRange(0, 10**7, min_open=True)
NAMES = click.Choice([*CLIS, "none"])
max_seconds = click.option("--max-seconds", type=SECONDS, metavar="S", help="End the run within this time.")
prepare = click.option("--prepare", is_flag=True, help="Write a brief for your chat's own model.")
finish = click.option("--finish", is_flag=True, help="Go on with the answer to that brief.")


@dataclass(frozen=True)
class AgentChoice:
    """What the command line says about the agent."""

    name: str | None
    command: str | None
    model: str | None
    timeout: float | None

    @property
    def is_made(self) -> bool:
        return bool(self.name or self.command)

    def agent(self) -> Agent | None:
        return choose(self.name, self.command, self.model, self.timeout)


def choice(default: str = "the one installed") -> Callable[[Command], Command]:
    """The four options that choose an agent. The command gets them as one argument, `choice`."""

    def decorate(command: Command) -> Command:
        @click.option("--agent", "agent_name", type=NAMES, help=f"Default: {default}.")
        @click.option("--agent-cmd", metavar="CMD", help="Run this in the stage, with the brief on stdin.")
        @click.option("--model", metavar="M", help="Default: a cheap one.")
        @click.option("--timeout", type=SECONDS, metavar="S", help="Stop an agent after this long. Default: 1800.")
        @wraps(command)
        def with_choice(
            agent_name: str | None, agent_cmd: str | None, model: str | None, timeout: float | None, **others: object
        ) -> int | None:
            return command(choice=AgentChoice(agent_name, agent_cmd, model, timeout), **others)

        return with_choice

    return decorate


def refuse_several(choice: AgentChoice, prepare: bool, finish: bool) -> None:
    if sum(map(bool, (choice.name, choice.command, prepare, finish))) > 1:
        raise WrongCall("Give only one of --agent, --agent-cmd, --prepare and --finish.")


def prepared_lines(prepared: Prepared, command: str) -> list[str]:
    return [
        f"Read {prepared.brief}, and write the answer to {prepared.answer}.",
        f"Then see the plan: tenure {command} --finish --dry-run. Without --dry-run, it asks and applies it.",
    ]
