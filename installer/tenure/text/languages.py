"""Which language a text is in, and the words that say nothing of its subject."""

import re
from collections import Counter

from tenure.text.words import is_cjk, stem, words

_COMMON = {
    "en": "a about after all also an and any are as at be been but by can could did do does for from had has have he "
    "her his how i if in into is it its me my of on or our she should so such than that the their them then there "
    "these they this those to us was we were what when where which while who whom whose why will with would you your",
    "ru": "а бы был была были было быть в во вы где да для до его ее если есть же за зачем и из или их к как какая "
    "какие каким каких какого какое какой каком какую кем когда кто ли мы на нас наш но о об он она они оно от по "
    "почему при с сколько со так то у уже чего чем что чтобы эта эти это этот я",
    "de": "als am auch auf aus bei das dass dem den der des die ein eine einem einen einer es für hat im in ist mit "
    "nach oder sich sie sind und von wann war warum was welche welchem welchen welcher welches wer werden wie wir "
    "wird wo wurde wurden zu zum zur",
    "es": "a al como con cuál cuáles cuándo cuántos cómo de del dónde el en es fue la las lo los para por que qué "
    "quién se son su sus un una y",
    "fr": "au aux avec ce comment d dans de des du en est et il l la le les nous ou où par pour pourquoi qu quand que "
    "quel quelle qui sont sur un une à",
    "it": "al alla che chi come con cosa da dei del della di dove e gli i il in la le nel per perché quale quando "
    "si sono un una è",
    "pt": "a ao as com como da das de do dos e em foi na no não o onde os para por qual quando que quem são um uma é",
    "nl": "aan bij dat de een en het hoe in is met naar niet op te van voor waar wanneer wat welke werd wie wordt zijn",
    "sv": "att av de den det en ett för har hur i med när och om på som till vad var vem vilken är",
    "tr": "ama bir bu da daha de en gibi hangi hangisidir ile ise için kadar kaç kim kimdir mi mı nasıl ne neden nedir "
    "nerede olan olarak sonra ve veya çok şu",
}
COMMON = {language: frozenset(listed.split()) for language, listed in _COMMON.items()}
NAMES = {
    "en": "English", "ru": "Russian", "de": "German", "es": "Spanish", "fr": "French", "it": "Italian",
    "pt": "Portuguese", "nl": "Dutch", "sv": "Swedish", "tr": "Turkish", "zh": "Chinese", "ja": "Japanese",
    "ko": "Korean", "uk": "Ukrainian", "pl": "Polish",
}  # fmt: skip
NEGATIONS = {"not", "no", "never", "don", "dont", "avoid", "stop", "не", "нельзя", "никогда", "избегай", "不", "别"}
_SPEAKERS = {word: [code for code in COMMON if word in COMMON[code]] for listed in COMMON.values() for word in listed}


def detect(lowered: list[str]) -> str:
    """A language code, "other" for a script that we have no list for, or "" where the words do not tell."""
    sample = lowered[:300]
    foreign = [word for word in sample if word[0] >= "\u0370"]
    if len(foreign) * 4 > len(sample):
        return "ru" if sum("\u0400" <= word[0] <= "\u04ff" for word in foreign) * 2 > len(foreign) else "other"
    votes = Counter(code for word in sample for code in _SPEAKERS.get(word, ()))
    best = max(COMMON, key=lambda code: votes[code])
    return best if votes[best] and votes[best] * 20 >= len(sample) else ""


def is_common(word: str, language: str = "en") -> bool:
    return word in COMMON["en"] or word in COMMON["ru"] or word in COMMON.get(language, ())


def subject(text: str) -> set[str]:
    """The stems that tell what a text is about."""
    return {stem(word) for word in words(text) if not is_common(word) and (len(word) > 1 or is_cjk(word))}


def likeness(one: set[str], other: set[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other)) if one and other else 0.0


def opposed(one: str, other: str) -> bool:
    """For texts that are alike: one forbids what the other asks, or they rank the same two things each its own way."""
    if NEGATIONS.isdisjoint(words(one)) != NEGATIONS.isdisjoint(words(other)):
        return True
    sides = [
        re.split(r"(?i)instead of|rather than|, not |, never |вместо|, а не ", text, maxsplit=1)
        for text in (one, other)
    ]
    if len(sides[0]) == len(sides[1]) == 2:
        return bool(subject(sides[0][0]) & subject(sides[1][1]) and subject(sides[0][1]) & subject(sides[1][0]))
    return False


def language_code(given: str) -> str:
    """`ru` for `RU`, `ru_RU.UTF-8` or `Russian`. Another language's name stays as it was given."""
    named = {name.lower(): code for code, name in NAMES.items()} | {"русский": "ru"}
    short = given.strip().lower().replace("-", "_").split("_")[0]
    return named.get(short, short if len(short) <= 3 else given.strip())


def language_name(code: str) -> str:
    return NAMES.get(code, code)
