import copy
import typing

import pytest

from tenure import typed


def record_on(base):
    class Lesson(base):
        name: str
        text: str = "none"
        tags: tuple[str, ...] = ()

        @property
        def label(self):
            return f"[{self.name}] {self.text}"

    return Lesson


def test_our_record_does_what_the_standard_one_does(chance):
    ours, standard = record_on(typed.NamedTuple), record_on(typing.NamedTuple)
    for _ in range(200):
        values = [chance.random() for _ in range(chance.randint(1, 3))]
        named = {name: chance.random() for name in standard._fields[len(values) :] if chance.random() < 0.5}
        change = {chance.choice(standard._fields): chance.random()}
        one, other = ours(*values, **named), standard(*values, **named)

        assert one == other and hash(one) == hash(other)
        assert (one.name, one.text, one.tags, one.label) == (other.name, other.text, other.tags, other.label)
        assert one._asdict() == other._asdict()
        assert one._replace(**change)._asdict() == other._replace(**change)._asdict()
        assert ours._make(other).label == copy.deepcopy(one).label == other.label


def test_a_record_needs_its_fields_and_keeps_them():
    ours = record_on(typed.NamedTuple)
    with pytest.raises(KeyError, match="name"):
        ours(text="Retry.")
    with pytest.raises(AttributeError):
        ours("RETRY").name = "OTHER"


@pytest.mark.parametrize("base", [typed.NamedTuple, typing.NamedTuple], ids=["ours", "standard"])
def test_a_record_refuses_values_that_do_not_fit_its_fields(base):
    record = record_on(base)
    with pytest.raises(TypeError):
        record("RETRY", txet="Retry.")
    with pytest.raises(TypeError):
        record("RETRY", name="OTHER")
    with pytest.raises(TypeError):
        record("RETRY", "Retry.", (), "more")
    with pytest.raises(TypeError):
        record._make(["RETRY"])
