"""Words and stems. On the hook's path: it imports next to nothing, not even `re`."""

from __future__ import annotations

import Stemmer

STEMMERS = {
    "en": "english", "ru": "russian", "de": "german", "es": "spanish", "fr": "french", "it": "italian",
    "pt": "portuguese", "nl": "dutch", "sv": "swedish", "tr": "turkish",
}  # fmt: skip
_stemmers: dict[str, Stemmer.Stemmer] = {}


def is_cjk(character: str) -> bool:
    """Scripts that put no spaces between words (Thai too), or glue particles to them."""
    return (
        "\u3040" <= character <= "\u9fff"
        or "\uac00" <= character <= "\ud7af"
        or "\uf900" <= character <= "\ufaff"
        or "\u0e01" <= character <= "\u0e5b"
    )


class _Spacing(dict[int, str]):
    """A table for `str.translate`, filled as characters are met: what is no part of a word becomes a space."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if is_cjk(character):
            kept = f" {character} "
        elif character.isalnum() or character in "+#" or "\u0900" <= character <= "\u0dff":
            kept = {"ё": "е", "Ё": "Е", "İ": "I"}.get(character, character)
        else:
            kept = "" if "\u0300" <= character <= "\u036f" or character == "\xad" else " "
        self[code] = kept
        return kept


_SPACING = _Spacing()


def split(text: str) -> list[str]:
    """Words in their own letter case. `c++` and `c#` are words; so is each CJK character."""
    if not text.isascii():
        from unicodedata import normalize

        text = normalize("NFKC", text)
    spaced = text.translate(_SPACING)
    if "+" not in spaced and "#" not in spaced:
        return spaced.split()
    return [part for word in spaced.split() for part in ([word] if word.isalnum() else _signed(word))]


def words(text: str) -> list[str]:
    return [word.lower() for word in split(text)]


def humps(word: str) -> list[str]:
    """The parts of a camelCase name."""
    if word[1:].islower() or word.isupper():
        return [word]
    cuts = [
        i for i in range(1, len(word)) if word[i].isupper() and (word[i - 1].islower() or word[i + 1 : i + 2].islower())
    ]
    return [word[start:end] for start, end in zip([0, *cuts], [*cuts, len(word)], strict=True)]


def stem(word: str, language: str = "en") -> str:
    """The stem of a lower-case word. Cyrillic is read as Russian, and Latin in a Russian text as English."""
    if "\u0400" <= word[0] <= "\u04ff":
        root = _snowball(word, "ru")
        # A fleeting vowel: ошибок and ошибка are one word.
        return root[:-2] + "к" if len(root) > 4 and root.endswith(("ок", "ек")) else root
    return _snowball(word, language if language in STEMMERS and language != "ru" else "en")


def stems(text: str, language: str = "en") -> list[str]:
    return [stem(word, language) for word in words(text)]


def _snowball(word: str, language: str) -> str:
    if language not in _stemmers:
        _stemmers[language] = Stemmer.Stemmer(STEMMERS[language], 0)
    return str(_stemmers[language].stemWord(word)) or word


def _signed(word: str) -> list[str]:
    core = word.rstrip("+#")
    sign = word[len(core) :]
    parts = core.replace("+", " ").replace("#", " ").split()
    if parts and (sign == "++" or (sign == "#" and len(parts[-1]) == 1)):
        parts[-1] += sign
    return parts
