"""Counters: the typed facts that a game keeps on a unit, on a melee or on the table.

A game declares each once, in its `counters.py`, as in `TURNED = Degrees("turned", lasts=Lasts.TURN)`, and
then uses `unit.get(TURNED)` and `unit.set(TURNED, 90)`. Values are stored as `Marker`s, which are part of
the save format, so a counter's key and the way it is written must not change.
"""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Mapping, Set
from enum import Enum, auto
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

Value = TypeVar("Value")
Label = TypeVar("Label")
Amount = TypeVar("Amount", int, float)


class Marker(Struct, frozen=True, omit_defaults=True):
    """The stored form of a counter's value. Only the counter whose key is `kind` knows what it means."""

    kind: str
    about: str = ""
    count: int = 1


Markers = tuple[Marker, ...]
SECRET = "secret "
"""A table's counter whose key begins so, and ends in a side, is in that side's view alone."""


class On(Enum):
    """What holds a counter."""

    UNIT = auto()
    MELEE = auto()
    TABLE = auto()


class Lasts(Enum):
    TURN = auto()
    """It is cleared when the turn ends."""
    UNTIL_CLEARED = auto()


class Counter(ABC, Generic[Value]):
    """The declaration of one counter."""

    absent: Value
    """Its value where it has not been set. Setting this value removes it."""

    def __init__(self, key: str, *, on: On = On.UNIT, lasts: Lasts = Lasts.UNTIL_CLEARED) -> None:
        self.key, self.on, self.lasts = key, on, lasts

    def of(self, subject: object) -> Self:
        """One of a family, whose key ends in a slash: "held/" has a member for each objective."""
        member = copy.copy(self)
        member.key = f"{self.key}{subject}"
        return member

    @abstractmethod
    def read(self, first: Marker, markers: Markers) -> Value:
        """The value, from the first of its own markers and all of its holder's. May raise ValueError."""

    @abstractmethod
    def write(self, value: Value) -> Markers:
        """The markers that store a value."""


class Cumulative(Counter[Value]):
    """A counter that can be added to."""

    @abstractmethod
    def plus(self, value: Value, more: Value) -> Value: ...


class Flag(Cumulative[bool]):
    absent = False

    def read(self, first: Marker, markers: Markers) -> bool:
        return True

    def write(self, value: bool) -> Markers:
        return (Marker(self.key),) if value else ()

    def plus(self, value: bool, more: bool) -> bool:
        return value or more


class Number(Cumulative[Amount]):
    """A number, which is stored as a whole number of steps."""

    steps: ClassVar[int] = 1
    """How many steps make 1."""

    def write(self, value: Amount) -> Markers:
        count = round(value * self.steps)
        return (Marker(self.key, count=count),) if count else ()

    def plus(self, value: Amount, more: Amount) -> Amount:
        return value + more


class Count(Number[int]):
    """How many there are of something."""

    absent = 0

    def read(self, first: Marker, markers: Markers) -> int:
        return first.count


class Degrees(Count):
    """An angle, in whole degrees."""


class TurnNumber(Count):
    """The number of a turn, or 0 for none."""


class Hundredths(Number[float]):
    """A number that is kept to two decimal places."""

    absent = 0.0
    steps = 100

    def read(self, first: Marker, markers: Markers) -> float:
        return first.count / self.steps

    @classmethod
    def rounded(cls, value: float) -> float:
        """A value as it would be read back."""
        return round(value * cls.steps) / cls.steps


class Inches(Hundredths):
    """A distance on the table."""


class Moves(Hundredths):
    """A share of a unit's move, where 1 is the whole move."""


class _Parsed(Counter[Value], Generic[Value, Label]):
    """A counter that holds texts. They are written with `str`, and read with `parse`, such as an enum."""

    def __init__(
        self, key: str, parse: Callable[[str], Label], *, on: On = On.UNIT, lasts: Lasts = Lasts.UNTIL_CLEARED
    ) -> None:
        super().__init__(key, on=on, lasts=lasts)
        self.parse = parse


class Text(_Parsed[Label | None, Label]):
    """One text, or one member of an enum."""

    absent = None

    def read(self, first: Marker, markers: Markers) -> Label:
        return self.parse(first.about)

    def write(self, value: Label | None) -> Markers:
        return () if value is None else (Marker(self.key, str(value)),)


class WordList(_Parsed[tuple[Label, ...], Label], Cumulative[tuple[Label, ...]]):
    """Single words, in the order in which they were added."""

    absent = ()

    def read(self, first: Marker, markers: Markers) -> tuple[Label, ...]:
        return tuple(map(self.parse, first.about.split()))

    def write(self, value: tuple[Label, ...]) -> Markers:
        return (Marker(self.key, " ".join(map(str, value))),) if value else ()

    def plus(self, value: tuple[Label, ...], more: tuple[Label, ...]) -> tuple[Label, ...]:
        return value + more


class SetOf(_Parsed[Set[Label], Label], Cumulative[Set[Label]]):
    """A set, such as of unit ids."""

    absent = frozenset()

    def read(self, first: Marker, markers: Markers) -> Set[Label]:
        return {self.parse(marker.about) for marker in markers if marker.kind == self.key}

    def write(self, value: Set[Label]) -> Markers:
        return tuple(Marker(self.key, member) for member in sorted(map(str, value)))

    def plus(self, value: Set[Label], more: Set[Label]) -> Set[Label]:
        return value | more


class CountBy(_Parsed[Mapping[Label, int], Label], Cumulative[Mapping[Label, int]]):
    """A count for each of several things."""

    absent: Mapping[Label, int] = {}

    def read(self, first: Marker, markers: Markers) -> Mapping[Label, int]:
        return {self.parse(marker.about): marker.count for marker in markers if marker.kind == self.key}

    def write(self, value: Mapping[Label, int]) -> Markers:
        return tuple(Marker(self.key, str(label), count) for label, count in value.items() if count)

    def plus(self, value: Mapping[Label, int], more: Mapping[Label, int]) -> Mapping[Label, int]:
        return {**value, **{label: value.get(label, 0) + count for label, count in more.items()}}


class Labelled(NamedTuple, Generic[Label, Amount]):
    label: Label
    amount: Amount


class LabelledNumber(Counter[Labelled[Label, Amount] | None]):
    """A number with a text beside it, such as the weather and the turns that it has lasted."""

    absent = None

    def __init__(self, number: Number[Amount], parse: Callable[[str], Label]) -> None:
        super().__init__(number.key, on=number.on, lasts=number.lasts)
        self.number: Number[Amount] = number
        self.parse = parse

    def read(self, first: Marker, markers: Markers) -> Labelled[Label, Amount]:
        return Labelled(self.parse(first.about), self.number.read(first, markers))

    def write(self, value: Labelled[Label, Amount] | None) -> Markers:
        """An amount of 0 removes the counter."""
        if value is None:
            return ()
        return tuple(
            Marker(self.key, str(value.label), bare.count) for bare in self.number.write(value.amount)
        )


class HoldsCounters:
    """The methods shared by a unit, a melee and the state. Those that change a counter return a copy."""

    __slots__ = ()
    markers: Markers

    def get(self, counter: Counter[Value]) -> Value:
        for marker in self.markers:
            if marker.kind == counter.key:
                return counter.read(marker, self.markers)
        return counter.absent

    def has(self, counter: Counter[Any]) -> bool:
        """Whether a counter is set, whatever its value."""
        return any(marker.kind == counter.key for marker in self.markers)

    def set(self, counter: Counter[Value], value: Value) -> Self:
        others = [marker for marker in self.markers if marker.kind != counter.key]
        return self._holding((*others, *counter.write(value)))

    def add(self, counter: Cumulative[Value], more: Value) -> Self:
        return self.set(counter, counter.plus(self.get(counter), more))

    def without(self, *counters: Counter[Any]) -> Self:
        return self.without_keys([counter.key for counter in counters])

    def without_keys(self, keys: Container[str]) -> Self:
        return self._holding(tuple(marker for marker in self.markers if marker.kind not in keys))

    def _holding(self, markers: Markers) -> Self:
        return replace(self, markers=markers)  # type: ignore[type-var]  # every subclass is a Struct


Holder = TypeVar("Holder", bound=HoldsCounters)


class Declarations:
    """All the counters of one game."""

    def __init__(self, names: Iterable[object]) -> None:
        """Takes the counters from among the values that a module defines."""
        self.by_key: dict[str, Counter[Any]] = {}
        for counter in names:
            if isinstance(counter, Counter) and self.by_key.setdefault(counter.key, counter) is not counter:
                raise ValueError(f'Two counters have the key "{counter.key}".')
        self._for_one_turn = {key for key, counter in self.by_key.items() if counter.lasts is Lasts.TURN}
        if any(self.by_key[key].on is not On.UNIT for key in self._for_one_turn):
            raise ValueError("Only a unit's counters are cleared when a turn ends.")

    def after_turn(self, holder: Holder) -> Holder:
        """A unit without the counters that last for one turn."""
        return holder.without_keys(self._for_one_turn)

    def first_invalid(self, markers: Markers, on: On) -> Marker | None:
        """A marker that its counter can't read, or that is on the wrong holder. Unknown kinds are ignored."""
        for marker in markers:
            family, slash, _ = marker.kind.partition("/")
            if counter := self.by_key.get(family + slash):
                try:
                    counter.read(marker, (marker,))
                except ValueError:
                    return marker
                if counter.on is not on:
                    return marker
        return None
