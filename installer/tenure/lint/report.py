"""The whole check."""

from dataclasses import dataclass
from operator import attrgetter

from tenure.lessons.store.lessons import load_lessons
from tenure.lint import pages, sources
from tenure.lint.encodings import encoding_findings
from tenure.lint.finding import Finding
from tenure.lint.lessons import lesson_findings
from tenure.lint.superseded import superseded_findings
from tenure.lint.verified import RawFiles
from tenure.text.tokens import counted
from tenure.vault.catalogue import Catalogue
from tenure.vault.project import Vault


@dataclass(frozen=True)
class Report:
    sources: int
    pages: int
    findings: list[Finding]

    @property
    def errors(self) -> int:
        return sum(finding.severity == "error" for finding in self.findings)

    @property
    def verdict(self) -> str:
        outcome = "failed" if self.errors else "passed"
        figures = [
            counted(self.sources, "source"),
            counted(self.pages, "indexed card"),
            counted(self.errors, "error"),
        ]
        return f"Wiki validation {outcome}: {', '.join(figures)}."


def lint(catalogue: Catalogue, vaults: tuple[Vault, ...], warnings: bool = True) -> Report:
    """Without `warnings`, the checks that can only warn are left out: the verdict is the same, and comes sooner."""
    raws = RawFiles(catalogue)
    project = catalogue.project
    findings: list[Finding] = []
    checked = 0
    for vault in vaults:
        for page in catalogue.of(vault):
            if project.ignores(page.path):
                continue
            checked += 1
            findings += pages.page_findings(catalogue, vault, page)
            findings += sources.quote_findings(catalogue, page, raws)
        findings += sources.card_findings(catalogue, vault, raws)
        findings += pages.index_findings(catalogue, vault, warnings)
        findings += pages.marker_findings(catalogue, vault)
        if warnings:
            findings += superseded_findings(catalogue, vault)
            findings += pages.wrong_counts(catalogue, vault)
            findings += encoding_findings(catalogue, vault)
            findings += pages.site_links(catalogue, vault)
            findings += pages.orphans(catalogue, vault)
    if project.main in vaults:
        findings += lesson_findings(load_lessons(project))
    raws.save()
    findings = [finding for finding in findings if not project.ignores(finding.path)]
    return Report(
        sources=sum(catalogue.vault_of(raw) in vaults for raw in catalogue.raw_files),
        pages=checked,
        findings=sorted(set(findings), key=attrgetter("severity", "code", "path", "line", "message")),
    )
