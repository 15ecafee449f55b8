"""The four names from `typing` that the hook's path needs. Importing `typing` would take a tenth of a hook's time.

A type checker sees the real ones.
"""

from collections import namedtuple

__all__ = ["Any", "Literal", "NamedTuple", "Protocol"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal, NamedTuple, Protocol
else:
    Any = Protocol = object

    class Literal:
        def __class_getitem__(cls, values):
            return str

    class _Record(type):
        def __new__(cls, name, bases, namespace):
            if not bases:
                return super().__new__(cls, name, bases, namespace)
            fields = type(name, (), dict(namespace)).__annotations__
            defaults = [namespace.pop(field) for field in fields if field in namespace]
            record = namedtuple(name, fields, defaults=defaults)
            for member, value in namespace.items():
                setattr(record, member, value)
            return record

    class NamedTuple(metaclass=_Record):
        pass
