"""Ranking the lessons against what a chat shows. On the hook's path."""

import math

from tenure.lessons.routing import globs, phrases
from tenure.lessons.routing.rank import Ranking, terms
from tenure.lessons.routing.table import Lesson, Table
from tenure.typed import Literal, NamedTuple

LONGEST_TEXT = 50_000
USUAL_TERMS = 10  # a longer text meets more lessons by chance, so its scores are scaled down
SIMILAR = "similar words"
# A request brings the best few that clear a floor and are not far behind the best. A failure brings the best one.
FEW = 4
FLOOR = 1.1  # more than one rare word, said once
BEHIND = 0.4
FAILURE_FLOOR = 1.5
# Of the lessons that keywords fire, the best few come in full, and any that are as good as the best.
FEW_FIRED = 3
AS_GOOD = 0.9
# A tool call is full of words that say nothing of the task. Its best lesson comes only on two of three signs:
# one of its keywords, a high score, and a clear lead.
HIGH = 2.4
LEAD = 2.0


class Moment(NamedTuple):
    request: str = ""  # a prompt, or a subagent's task
    failure: str = ""
    paths: tuple[str, ...] = ()
    command: str = ""  # less what it only says
    commands: tuple[tuple[str, int], ...] = ()  # the table's cues that it runs
    written: str = ""


class Match(NamedTuple):
    lesson: Lesson
    why: str
    how: Literal["fired", "ranked", "guessed"]
    in_full: bool = True


class Ranked(NamedTuple):
    matches: list[Match]  # best first
    scores: dict[int, float]
    fired_core: set[str]


def rank(table: Table, moment: Moment, hidden: set[int]) -> Ranked:
    """The lessons that fit a moment. `hidden` are the numbers of those that this reader is not to be given."""
    said = ends_of(f"{moment.request}\n{moment.failure}").strip()
    # The vault's own file names repeat its keywords, and say nothing of the task.
    paths = [path for path in moment.paths if not table.is_own(path)]
    seen = ends_of(moment.written or "\n".join([moment.command, *paths]))
    scores = _scores(table, f"{said}\n{seen}", hidden | set(table.protocols))
    keywords = []
    if said:
        keywords = phrases.find(table.keywords, f"{said}\n{seen}", table.language)
    exact = [*moment.commands, *_globs(table, [*moment.paths, *_paths_in(said)])]
    matches = _fired(table, exact, keywords, scores, hidden)
    for number in _best(moment, scores):
        match = matches.get(number) or Match(table.lesson(number), SIMILAR, "ranked")
        matches[number] = match._replace(in_full=True)
    if not said:
        for number, guess in _guess(table, seen, scores).items():
            matches.setdefault(number, guess)
    fired_core = {table.names[number] for _, number in [*exact, *keywords] if number in table.core}
    return Ranked(list(matches.values()), scores, fired_core)


def ends_of(text: str) -> str:
    """Of a pasted log, the start and the end: that is where the request is."""
    if len(text) <= LONGEST_TEXT:
        return text
    return text[: LONGEST_TEXT // 2] + "\n" + text[-LONGEST_TEXT // 2 :]


def best_first(scores: dict[int, float]) -> list[int]:
    return sorted(scores, key=scores.__getitem__, reverse=True)


def _scores(table: Table, text: str, hidden: set[int]) -> dict[int, float]:
    asked = terms(text, table.language)
    scale = math.sqrt(max(len(set(asked)) / USUAL_TERMS, 1))
    scores = Ranking(table.postings).scores(asked)
    return {number: score / scale for number, score in scores.items() if number not in hidden}


def _globs(table: Table, paths: list[str]) -> list[tuple[str, int]]:
    found = []
    for path in dict.fromkeys(paths):
        found += [(glob, n) for needle, glob, n in table.globs if needle in path and globs.matches(glob, path)]
    return found


def _paths_in(text: str) -> list[str]:
    paths = []
    for word in text.split():
        name = word.strip("`'\"()[]<>,;!?@").partition(":")[0].rstrip(".")
        if ("/" in name or "." in name) and len(name) < 300:
            paths.append(name.removeprefix("./"))
    return paths[:100]


def _fired(
    table: Table,
    exact: list[tuple[str, int]],
    keywords: list[tuple[str, int]],
    scores: dict[int, float],
    hidden: set[int],
) -> dict[int, Match]:
    """Lessons with a path or a command that fits come first, then those with a keyword."""
    cues: dict[int, list[str]] = {}
    for cue, number in dict.fromkeys([*exact, *keywords]):
        if number not in hidden:
            cues.setdefault(number, []).append(cue)
    sure = {number for _, number in exact}
    order = sorted(cues, key=lambda number: (number in sure, scores.get(number, 0), number), reverse=True)
    few = [number for number in order if number not in sure][:FEW_FIRED]
    matches = {}
    for number in order:
        in_full = number in sure or number in few or scores.get(number, 0) >= AS_GOOD * scores.get(few[0], 0)
        matches[number] = Match(table.lesson(number), ", ".join(cues[number][:3]), "fired", in_full)
    return matches


def _best(moment: Moment, scores: dict[int, float]) -> list[int]:
    order = best_first(scores)
    if moment.request:
        floor = max(FLOOR, BEHIND * max(scores.values(), default=0))
        return [number for number in order[:FEW] if scores[number] >= floor]
    if moment.failure:
        return [number for number in order[:1] if scores[number] >= FAILURE_FLOOR]
    return []


def _guess(table: Table, seen: str, scores: dict[int, float]) -> dict[int, Match]:
    """The best lesson, or one as good, if it shows two signs."""
    signs = _signs_in(scores)
    if not signs:
        return {}
    found = phrases.find(table.keywords, seen, table.language)
    for number, count in signs.items():
        keywords = [keyword for keyword, holder in found if holder == number]
        if keywords or count == 2:
            return {number: Match(table.lesson(number), ", ".join(keywords[:3]) or SIMILAR, "guessed")}
    return {}


def _signs_in(scores: dict[int, float]) -> dict[int, int]:
    """The best lessons that have a high score or a clear lead, each with how many of the two."""
    order = best_first(scores)[:FEW]
    signs = {}
    for number in order:
        score = scores[number]
        rival = max((scores[other] for other in order if other != number), default=0)
        count = sum([score >= HIGH, score >= LEAD * rival])
        if count and score >= AS_GOOD * rival:
            signs[number] = count
    return signs
