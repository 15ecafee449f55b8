"""How many short files in a code page read as they were typed: python benchmarks/decoding.py SEED

The sentences are from the translations of the machine's own programs. Run it with two releases to compare them.
"""

import gettext
import random
import re
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

from tenure.errors import TenureError
from tenure.text.decode import decode

LOCALES = Path("/usr/share/locale")
LANGUAGES = {
    "cp1252": "ca da de es fi fr it nb nl pt_BR sv",
    "cp1251": "be bg ru sr uk",
    "koi8-r": "ru",
    "cp866": "ru",
    "koi8-u": "uk",
    "cp1250": "cs hu pl",
    "iso8859-2": "hu pl",
    "cp1253": "el",
    "cp1254": "tr",
    "cp1257": "lt",
    "cp932": "ja",
    "cp949": "ko",
    "gbk": "zh_CN",
    "big5": "zh_TW",
}
WESTERN = ["café", "it’s", "£20", "“so”", "—", "naïve", "Müller", "€5", "…", "José", "20°C", "©"]
SENTENCE = re.compile(r"[^%\n]{40,200}")
EACH = 12


def translations(language):
    """Pairs of an English sentence and its translation."""
    for file in sorted(LOCALES.glob(f"{language}/LC_MESSAGES/[!i]*.mo")):  # iso_*.mo hold only names
        with file.open("rb") as opened, suppress(UnicodeDecodeError):  # gettext fails on an old file's header
            for key, text in gettext.GNUTranslations(opened)._catalog.items():
                if isinstance(key, str) and SENTENCE.fullmatch(text):
                    yield key, text


def sentences(language, encoding):
    texts = [text for _, text in translations(language) if not text.isascii()]
    return [text for text in texts if text.encode(encoding, "ignore").decode(encoding) == text]


def sprinkled(lines, words):
    for number, word in enumerate(words):
        parts = lines[number * 3].split()
        parts.insert(len(parts) // 2, word)
        lines[number * 3] = " ".join(parts)
    return lines


def samples(chance):
    """A kind of file, its lines and its encoding."""
    english = [key for key, _ in translations("ru") if key.isascii() and key.isprintable()]
    for encoding, languages in LANGUAGES.items():
        for language in languages.split():
            texts = sentences(language, encoding)
            for _ in range(EACH):
                yield "20 sentences", chance.sample(texts, 20), encoding
                yield "4 sentences", chance.sample(texts, 4), encoding
                yield "1 sentence", chance.sample(texts, 1), encoding
                yield "1 sentence above 20 in English", chance.sample(texts, 1) + chance.sample(english, 20), encoding
    russian = re.findall("[а-я]{4,}", " ".join(sentences("ru", "cp1251")))
    for count in (1, 3):
        for words, encoding in [(russian, "cp1251"), (WESTERN, "cp1252")] * EACH * 4:
            lines = sprinkled(chance.sample(english, 20), chance.sample(words, count))
            yield f"English, with {count} of its words Russian or Western", lines, encoding


def outcome(text, encoding):
    try:
        read = decode(text.encode(encoding), "notes.md")
    except TenureError:
        return "refused"
    return "right" if read == text else "misread"


if __name__ == "__main__":
    outcomes = {}
    for kind, lines, encoding in samples(random.Random(int(sys.argv[1]))):
        text = "# Notes\n\n" + "\n".join(lines) + "\n"
        outcomes.setdefault(kind, Counter())[outcome(text, encoding)] += 1
    for kind, counts in outcomes.items():
        print(f"| {kind} | {counts['right']} | {counts['misread']} | {counts['refused']} |")
