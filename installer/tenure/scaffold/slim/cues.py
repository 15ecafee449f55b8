"""What should load a section, and which of its lines must hold even when nothing loads it."""

import re
from collections import Counter

from tenure.scaffold.slim.sections import Section
from tenure.text.languages import is_common
from tenure.text.markdown import BULLET, headings, without_fences
from tenure.text.tokens import one_line
from tenure.text.words import stem, stems, words

# Words that any task may hold, however rare they are in one file.
EVERYDAY = set(
    stems(
        "add again already always another available avoid back basic because before behavior being below best "
        "better both call case change check choose code common could create critical current default detail "
        "different directive docs does done during each else especially essential etc even every example existing "
        "false favorite feature field file find first fix follow function general get give good guide have help here "
        "high important include info information instead issue just keep level like line list look make many "
        "matter may more most much must name need never new next none not note nothing now once one only option "
        "other out over part please project quick read reference required return right rule run same section see "
        "self set show simple some specific start step still structure sure take than thing through time tip "
        "topic total true try two type under until update use user using value very via want way well without "
        "work write будет всегда должен если использовать код можно нельзя никогда нужно перед после при проект "
        "также только файл "
    )
)
NOISE = re.compile(r"https?://\S+|</?[A-Za-z][^<>\n]{0,200}>")
ORDER = re.compile(
    r"(?i)\b(?:never|always|must|do not|don['’]t|forbidden|mandatory|никогда|всегда|нельзя|запрещ\w+|обязательно)\b"
)
STAKES = re.compile(
    r"(?i)\b(?:push|main|master|force|secret|credential|password|prod|production|delete|drop|commit|merge|пуш|секрет|парол|прод|удал|коммит)"
)
PATH = re.compile(
    r"(?<![\w/:.~$-])(?:\./)?((?:\.?[\w*-]+/)+(?:[\w*-]+\.[a-z]{1,5}\b|\*+|(?=[`\s]))|[\w-]+\.(?:py|toml|ini|ya?ml|json|[jt]sx?|sh|sql|rs|go)\b)"
)


def keywords(sections: list[Section]) -> list[list[str]]:
    """For each: its headings, the rare words in them, and the names and words that few other sections have."""
    texts = [NOISE.sub(" ", section.text) for section in sections]
    spread = Counter(root for text in texts for root in set(stems(text)))
    outlines = [[section.title, *(heading.text for heading in headings(section.text))] for section in sections]
    headed = Counter(root for outline in outlines for root in set(stems(" ".join(outline))))
    rare = max(2, len(sections) // 15)
    found = []
    for text, outline in zip(texts, outlines, strict=True):
        titles = [" ".join(words(re.sub(r"\(.*?\)|^\W*\d+[.)]", "", title))) for title in outline]
        phrases = [title for n, title in enumerate(titles) if not n or any(map(_telling, title.split()))][:8]
        cues = [
            w
            for w in " ".join(titles).split()
            if _telling(w) and headed[stem(w)] <= 3 and spread[stem(w)] <= max(3, len(sections) // 3)
        ]
        names = Counter(
            name for name in re.findall(r"`([A-Za-z]\w{3,40})[`(=]", text) if "_" in name or not name[1:].islower()
        )
        counts = Counter(word for word in words(text) if _telling(word) and spread[stem(word)] <= rare)
        often = [
            word
            for word, times in counts.most_common(6)
            if times > 2 or (len(word) > 5 and (times > 1 or len(text) < 600))
        ]
        listed = [
            *phrases,
            *cues[:8],
            *[name for name in names if sum(name in other for other in texts) <= rare][:8],
            *often,
        ]
        found.append(
            list({tuple(stems(cue)): cue for cue in reversed(listed) if 0 < len(words(cue)) <= 12}.values())[::-1]
        )
    return found


def paths(sections: list[Section]) -> list[list[str]]:
    named = [Counter(PATH.findall(NOISE.sub(" ", section.text))) for section in sections]
    spread = Counter(path for counts in named for path in counts)
    rare = [[path for path, _ in counts.most_common() if spread[path] <= 3][:6] for counts in named]
    return [[f"**/{path}**" if path.endswith("/") else path for path in own] for own in rare]


def standing_orders(sections: list[Section]) -> list[str]:
    """Orders that may have no trigger word, the gravest first. A "must" in passing, with nothing at stake, is none."""
    weights: dict[str, float] = {}
    for section in sections:
        for item in re.split(r"\n(?=\s*(?:[-*+>|#]|\d+[.)]|\n))|(?<=[.!:])\n|\n\s*\n", without_fences(section.text)):
            line = one_line(BULLET.sub("", item, count=1) if BULLET.match(item) else item).removeprefix("> ")
            said = [line] if len(line) <= 200 else re.split(r"(?<=[.!])\s+(?=[A-ZА-Я*])", line)
            for order in (order for order in said if order[:1] not in "#|<" and len(order) < 400):
                if (word := ORDER.search(order)) and not order.rstrip("*").endswith(":"):
                    tone = (word.start() < 6) + word[0].isupper() + (section.folder == "rules")
                    weights[order] = tone + 1.5 * min(len(STAKES.findall(order)), 2) - len(order) / 400
    return sorted((order for order in weights if weights[order] > 0), key=lambda order: -weights[order])


def _telling(word: str) -> bool:
    return len(word) > 2 and not word.isdigit() and not is_common(word) and stem(word) not in EVERYDAY
