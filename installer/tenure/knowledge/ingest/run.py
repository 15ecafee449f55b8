"""A run: each pending source in turn, with an agent of its own."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from tenure.editors.headless import process
from tenure.editors.headless.choose import Agent
from tenure.editors.headless.failures import AgentUnusable, TimedOut
from tenure.editors.headless.workplace import clearing, workplace
from tenure.errors import TenureError
from tenure.knowledge.ingest.brief import write_brief, write_repair
from tenure.knowledge.ingest.commit import EditedMeanwhile, Landed, Refused, accept
from tenure.knowledge.ingest.job import Job, new_job, read_source, source_warnings
from tenure.knowledge.ingest.outcome import Failure, Outcome, Spent
from tenure.knowledge.ingest.queue import queue, record
from tenure.knowledge.ingest.stage import Stage
from tenure.text.tokens import counted
from tenure.vault.catalogue import load_catalogue
from tenure.vault.change import changing, refuse_newer
from tenure.vault.locks import ingesting
from tenure.vault.project import Project, Vault

if TYPE_CHECKING:
    from tenure.knowledge.capture.filing import Filing

REPAIRS = 2
Progress = Callable[[str], None]


@dataclass(frozen=True)
class Order:
    vaults: tuple[Vault, ...]
    only: str | None = None
    force: bool = False
    limit: int | None = None
    max_seconds: float | None = None


def plan(project: Project, order: Order) -> Outcome:
    waiting = queue(load_catalogue(project), order.vaults, order.only, order.force)
    return Outcome(pending=waiting[: order.limit])


def ingest(project: Project, order: Order, agent: Agent | None, progress: Progress) -> Outcome:
    """Merge the pending sources. With no agent, only file those that have no card."""
    refuse_newer(project)
    with ingesting(project):
        run = Run(project, order, progress)
        waiting = queue(run.catalogue, order.vaults, order.only, order.force)
        if not waiting:
            return run.close()
        if not agent:
            unfiled = [source for source in waiting if source not in run.catalogue.cards]
            run.file_all(unfiled[: order.limit])
            return run.close()
        with workplace(project) as folder:
            run.merge_all(agent, waiting[: order.limit], folder)
            with clearing(folder):
                return run.close()


class Run:
    def __init__(self, project: Project, order: Order, progress: Progress) -> None:
        self.project = project
        self.order = order
        self.progress = progress
        self.deadline = time.monotonic() + (order.max_seconds or math.inf)
        self.catalogue = load_catalogue(project)
        self.outcome = Outcome()
        self.costs: list[float] = []  # of the agent's calls for the current source

    def file_all(self, sources: list[str]) -> None:
        from tenure.knowledge.capture.filing import Filing  # late, since it brings every reader of documents

        by_vault: dict[Vault, list[str]] = {}
        for source in sources:
            by_vault.setdefault(self.catalogue.vault_of(source), []).append(source)
        for vault, its_sources in by_vault.items():
            with changing(self.project, "ingest") as change:
                filing = Filing(change, vault)
                for source in its_sources:
                    self._file(filing, source)
                filing.finish()

    def merge_all(self, agent: Agent, sources: list[str], folder: Path) -> None:
        stage = None
        for number, source in enumerate(sources, 1):
            if not self._has_time():
                return
            self.progress(f"[{number}/{len(sources)}] {source}")
            vault = self.catalogue.vault_of(source)
            if not stage or stage.vault is not vault:
                stage = Stage(self.project, vault, folder)
            started = time.monotonic()
            self.costs = []
            go_on = self._attempt(agent, stage, source)
            self._report_spent(source, time.monotonic() - started)
            if not go_on:
                return

    def close(self) -> Outcome:
        return self.outcome.close(self.catalogue, self.order.vaults)

    def _file(self, filing: "Filing", source: str) -> None:
        try:
            text = read_source(self.catalogue, source)
            filing.card(source, text, "file")
        except TenureError as error:
            self._fail(source, error.message)
            return
        self._warn(source, text)
        self.outcome.filed.append(source)

    def _has_time(self) -> bool:
        """Whether the slowest source so far would still fit. One that cannot finish would only spend quota."""
        slowest = max((spent.seconds for spent in self.outcome.spent), default=0)
        return time.monotonic() + slowest <= self.deadline

    def _report_spent(self, source: str, seconds: float) -> None:
        cost = round(sum(self.costs), 4) if self.costs else None
        spent = Spent(source, round(seconds, 2), cost)
        self.outcome.spent.append(spent)
        verb = "merged" if source in self.outcome.merged else "not merged"
        line = f"  {verb} after {spent.seconds:.1f} s"
        if cost:
            line += f", ${cost:.4f}"
        self.progress(line)

    def _attempt(self, agent: Agent, stage: Stage, source: str) -> bool:
        """Merge one source or note why not, and say whether the run should go on."""
        try:
            landed = self._merge_or_retry(agent, stage, source)
        except AgentUnusable as error:
            self._fail(source, f"{error.message} The run stopped; mend that and run it again.")
            return False
        except TenureError as error:
            if isinstance(error, TimedOut) and time.monotonic() >= self.deadline:
                return False
            self._fail(source, error.message)
            record(self.project, source, failed=True)
            return True
        except OSError as error:
            self._fail(source, f"{error.filename or 'a write'} failed: {error.strerror}. The run stopped.")
            return False
        self.catalogue = landed.catalogue
        self.outcome.add(source, landed)
        record(self.project, source, failed=False)
        return True

    def _merge_or_retry(self, agent: Agent, stage: Stage, source: str) -> Landed:
        try:
            return self._merge(agent, stage, source)
        except EditedMeanwhile:
            self.progress("  a page was edited meanwhile; starting this source again")
            return self._merge(agent, stage, source)

    def _merge(self, agent: Agent, stage: Stage, source: str) -> Landed:
        if stage.given:  # not the first source: the vault has moved on
            self.catalogue = load_catalogue(self.project, self.catalogue)
        job = new_job(self.catalogue, source, self.order.force)
        self._warn(source, job.text)
        stage.open(self.catalogue, job)
        write_brief(stage, self.catalogue, job, {})
        while True:
            result = self._merge_part(agent, stage, job)
            if isinstance(result, Landed):
                return result
            job = result
            self.progress(f"  part {job.part + 1} of {len(job.parts)}")

    def _merge_part(self, agent: Agent, stage: Stage, job: Job) -> Job | Landed:
        for repair in range(1, REPAIRS + 1):
            try:
                return self._run_agent(agent, stage, job)
            except Refused as refusal:
                self.progress(f"  repair {repair} of {REPAIRS}: {counted(len(refusal.faults), 'fault')}")
                write_repair(stage, refusal.faults)
        return self._run_agent(agent, stage, job)

    def _run_agent(self, agent: Agent, stage: Stage, job: Job) -> Job | Landed:
        variables = {"TENURE_SOURCE": stage.shown(job.source), "TENURE_CARD": stage.shown(job.card)}
        timeout = min(agent.timeout, self.deadline - time.monotonic())
        answer = process.run(agent, stage.project.root, stage.folder, variables, timeout)
        if answer.cost is not None:
            self.costs.append(answer.cost)
        return accept(stage, self.catalogue, job)

    def _fail(self, source: str, reason: str) -> None:
        self.outcome.failed.append(Failure(source, reason))

    def _warn(self, source: str, text: str) -> None:
        for warning in source_warnings(self.project, source, text):
            if warning not in self.outcome.warnings:
                self.outcome.warnings.append(warning)
                self.progress(f"Warning: {warning}")
