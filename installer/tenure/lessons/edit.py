"""Rewording a rule, and folding one into another. What it said before stays under History."""

from dataclasses import replace

from tenure.errors import TenureError, WrongCall
from tenure.lessons.ledger import Ledger, keeping
from tenure.lessons.promote import rule_text, telling_words
from tenure.lessons.revoke import Consent, ask_if_core, retire
from tenure.text.markdown import headings
from tenure.text.slug import unused
from tenure.vault import frontmatter
from tenure.vault.project import Project
from tenure.vault.rules import RECORDS, Check, Rule
from tenure.vault.triggers import Trigger


def edit(
    project: Project,
    tag: str,
    do: str | None,
    keywords: tuple[str, ...],
    paths: tuple[str, ...],
    checks: tuple[Check, ...],
    consent: Consent,
) -> tuple[Rule, list[str]]:
    """Keywords, paths and checks that are given replace the old ones."""
    if not (do or keywords or paths or checks):
        raise WrongCall("Say what to change: --do, --keyword, --path, --forbid or --forbid-command.")
    ask_if_core(project, [tag], "Change", consent)
    with keeping(project, "rule edit") as ledger:
        rule = _paged(ledger, tag)
        if do:
            _reword(ledger, rule, do)
        had_keywords, had_paths = _reach(ledger, rule)
        if keywords or paths:
            _retrigger(ledger, rule, keywords or had_keywords, paths or had_paths)
            ledger.history(rule.path, f"trigger changed; it was {', '.join([*had_keywords, *had_paths]) or 'missing'}")
        if checks:
            _set_checks(ledger, rule, [replace(c, paths=c.paths or had_paths) if c.forbid else c for c in checks])
            was = ", ".join(f"`{check.forbid or check.forbid_command}`" for check in rule.checks)
            ledger.history(rule.path, f"checks changed; they were {was or 'none'}")
        elif paths and rule.checks:
            _set_checks(ledger, rule, [replace(check, paths=paths) if check.paths else check for check in rule.checks])
        ledger.log("rule edit", f"[{rule.tag}] {rule.path}")
        return rule, ledger.warnings


def merge(project: Project, tag: str, into: str, do: str | None, consent: Consent) -> tuple[Rule, list[str]]:
    ask_if_core(project, [tag, into], "Change", consent)
    with keeping(project, "rule edit") as ledger:
        folded, kept = _paged(ledger, tag), _paged(ledger, into)
        if folded == kept:
            raise WrongCall(f"[{kept.tag}] cannot be merged into itself. Name two rules.")
        (keywords, paths), (more_keywords, more_paths) = _reach(ledger, kept), _reach(ledger, folded)
        retire(ledger, folded, f"merged into [{kept.tag}]", merged_into=kept.tag)
        _retrigger(ledger, kept, keywords + more_keywords, paths + more_paths)
        if folded.checks:
            _set_checks(ledger, kept, list(kept.checks + folded.checks))
        ledger.record(kept.path, "Evidence", *(line for line in folded.evidence if "^" in line))
        ledger.history(kept.path, f"took in [{folded.tag}], which was: {folded.text}")
        if do:
            _reword(ledger, kept, do)
        return kept, ledger.warnings


def own_page(ledger: Ledger, rule: Rule) -> Rule:
    """A page and a trigger for a rule that had neither."""
    page = ledger.project.main.page
    path = page(unused(f"rules/{rule.tag.lower()}", lambda name: ledger.change.exists(page(f"{name}.md"))) + ".md")
    ledger.change.write(path, frontmatter.set_fields(rule_text(rule.tag, rule.text), type="rule", tag=rule.tag))
    ledger.add_trigger(Trigger(rule.tag, tuple(telling_words(rule.text)[:4]), (), (path,)))
    return replace(rule, path=path, lines=None)


def _paged(ledger: Ledger, tag: str) -> Rule:
    rule = ledger.rules.find(tag)
    if rule.lines is not None:
        raise TenureError(
            "hand-written", f"[{rule.tag}] shares its page. Edit it by hand at {rule.path}:{rule.line}.", rule.path
        )
    return rule


def _reword(ledger: Ledger, rule: Rule, do: str) -> None:
    text = ledger.change.read(rule.path)
    body = frontmatter.body_of(text)
    start = next((heading.line for heading in headings(body) if heading.text.lower() in RECORDS), None)
    records = "" if start is None else "\n" + "\n".join(body.split("\n")[start:])
    ledger.change.write(rule.path, text.removesuffix(body) + rule_text(rule.tag, do) + records)
    ledger.history(rule.path, f"reworded; it was: {rule.text}")
    if ledger.rules.in_l0(rule.tag):
        ledger.set_critical(rule.tag, do)


def _reach(ledger: Ledger, rule: Rule) -> tuple[tuple[str, ...], tuple[str, ...]]:
    triggers = ledger.lessons.triggers_by_page().get(rule.path, [])
    return tuple(word for t in triggers for word in t.keywords), tuple(glob for t in triggers for glob in t.paths)


def _retrigger(ledger: Ledger, rule: Rule, keywords: tuple[str, ...], paths: tuple[str, ...]) -> None:
    ledger.remove_triggers(rule.path)
    ledger.add_trigger(Trigger(rule.tag, tuple(dict.fromkeys(keywords)), tuple(dict.fromkeys(paths)), (rule.path,)))


def _set_checks(ledger: Ledger, rule: Rule, checks: list[Check]) -> None:
    listed = [check.fields() for check in dict.fromkeys(checks)]
    ledger.change.write(rule.path, frontmatter.set_fields(ledger.change.read(rule.path), checks=listed))
