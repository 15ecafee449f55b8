"""The four names from `typing` that the hook's path needs. A type checker sees the real ones.

Importing `typing` would take a tenth of a hook's time, and `namedtuple` a twentieth: it compiles code for each record.
"""

from operator import itemgetter

__all__ = ["Any", "Literal", "NamedTuple", "Protocol"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal, NamedTuple, Protocol
else:
    Any = Protocol = object

    class Literal:
        def __class_getitem__(cls, values):
            return str

    class NamedTuple(tuple):
        def __init_subclass__(cls):
            cls._fields = tuple(cls.__annotations__)
            cls._field_defaults = {name: vars(cls)[name] for name in cls._fields if name in vars(cls)}
            for place, name in enumerate(cls._fields):
                setattr(cls, name, property(itemgetter(place)))

        def __new__(cls, *values, **named):
            rest = cls._fields[len(values) :]
            if unwanted := named.keys() - rest:
                raise TypeError(f"{cls.__name__} has no place for {unwanted}")
            given = cls._field_defaults | named
            return cls._make([*values, *(given[name] for name in rest)])

        def __getnewargs__(self):  # for `copy` and `pickle`
            return tuple(self)

        @classmethod
        def _make(cls, values):
            record = tuple.__new__(cls, values)
            if len(record) != len(cls._fields):
                raise TypeError(f"{cls.__name__} takes {len(cls._fields)} values, not {len(record)}")
            return record

        def _asdict(self):
            return dict(zip(self._fields, self, strict=True))

        def _replace(self, **changes):
            return type(self)(**self._asdict() | changes)
