"""What brings a lesson to mind. A draft keeps its cues in the inbox, and a rule in its trigger."""

from dataclasses import dataclass
from typing import Any, TypeVar

from tenure.text.tokens import one_line
from tenure.vault import yamltext

T = TypeVar("T")
# Each kind of cue, with the names that people give it.
NAMES = {
    "when": ("when",),
    "keywords": ("keywords", "keyword", "match"),
    "paths": ("paths", "path", "globs"),
    "commands": ("commands", "command"),
}


@dataclass(frozen=True)
class Cues:
    when: str = ""  # the occasion, as a sentence
    keywords: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()  # globs, from the project's root
    commands: tuple[str, ...] = ()  # runs of whole words in a shell command

    def __bool__(self) -> bool:
        return bool(self.when or self.keywords or self.paths or self.commands)

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "Cues":
        """The cues in a YAML mapping with lower-case keys, under any name that people give them."""
        when, keywords, paths, commands = (first_of(fields, names) for names in NAMES.values())
        if isinstance(keywords, str):
            keywords = keywords.split(",")
        return cls(
            when=one_line(" ".join(yamltext.strings(when))),
            keywords=tuple(yamltext.strings(keywords)),
            paths=tuple(yamltext.strings(paths)),
            commands=tuple(yamltext.strings(commands)),
        )

    def fields(self) -> dict[str, Any]:
        return {
            "when": self.when,
            "keywords": list(self.keywords),
            "paths": list(self.paths),
            "commands": list(self.commands),
        }

    def shown(self) -> list[str]:
        """A line for each kind of cue that there is."""
        cues = self.fields() | {"when": [self.when]}
        return [f"{kind}: {', '.join(listed)}" for kind, listed in cues.items() if any(listed)]

    def joined(self, *others: "Cues") -> "Cues":
        """These cues and then the others, each of them once."""
        every = (self, *others)
        when = ""
        for cues in every:
            if cues.when not in when:
                when = f"{when} {cues.when}".strip()
        return Cues(
            when=when,
            keywords=distinct(*(cues.keywords for cues in every)),
            paths=distinct(*(cues.paths for cues in every)),
            commands=distinct(*(cues.commands for cues in every)),
        )

    def less(self, other: "Cues") -> "Cues":
        """These cues without those that `other` has."""
        when = ""
        if self.when not in other.when:
            when = one_line(self.when.replace(other.when, ""))
        return Cues(
            when=when,
            keywords=tuple(word for word in self.keywords if word not in other.keywords),
            paths=tuple(path for path in self.paths if path not in other.paths),
            commands=tuple(command for command in self.commands if command not in other.commands),
        )

    def among(self, other: "Cues") -> "Cues":
        """Those of these cues that `other` has too."""
        return self.less(self.less(other))

    def overridden_by(self, other: "Cues") -> "Cues":
        """These cues, with each kind that `other` has put in place of its like."""
        return Cues(
            when=other.when or self.when,
            keywords=other.keywords or self.keywords,
            paths=other.paths or self.paths,
            commands=other.commands or self.commands,
        )


def first_of(fields: dict[str, Any], names: tuple[str, ...]) -> Any:
    """The value under the first of these names that has one."""
    return next(filter(None, map(fields.get, names)), None)


def distinct(*groups: tuple[T, ...]) -> tuple[T, ...]:
    """The items of all the groups in order, each of them once."""
    return tuple(dict.fromkeys(item for group in groups for item in group))
