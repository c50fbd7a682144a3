"""What the engine knows about a troop type, whichever game it belongs to."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple, Self

from rules.grammar import Noun, Pronoun, Subject, singular_of

MAN_SIZED = 1.0
"""The inches of the widest base that a man-sized figure has."""


class Look(NamedTuple):
    """What is painted on a figure's base."""

    icon: str
    armor: int = -1
    """From 0 for none to 3 for plate, where a game shows it."""
    shield: bool = False
    crest: str = ""
    """A small icon in a corner, for a man who stands out."""
    mount: str = ""
    """A second icon."""


class Profile:
    """Any game's `Troop`. It is no Struct, so that a save's reader can choose the game's own class for it."""

    __slots__ = ()

    name: str
    cost: float
    move: float
    icon: str
    aliases: str
    singular: str
    figure: str
    picture: bytes
    stat_block: str
    range: float = 0.0
    """The inches to which it shoots."""

    elbow_room: ClassVar[float] = 0.0
    """Where each figure is a unit of its own, the inches between those that are mustered together."""

    @property
    def unit_name(self) -> str:
        """What a unit of it is called."""
        return self.name

    @property
    def noun(self) -> Noun:
        many = self.unit_name
        one = self.singular or singular_of(many)
        return Noun(one, many, self.alone)

    @property
    def pronoun(self) -> Pronoun:
        """The pronoun for one figure of it."""
        return "it"

    def subject(self, name: str, mustered: int) -> Subject:
        """How to speak of a unit of it that has this name, and began with so many figures."""
        singular = bool(self.crew) or self.noun.is_singular(name, mustered)
        return Subject(name, self.pronoun if singular else "they")

    @property
    def figure_words(self) -> str:
        """What its miniature is to show. Where two words disagree, the later one wins."""
        own = "" if self.names_picture else self.figure
        return f"{self.weapon_words} {self.icon} {self.unit_name} {self.equipment_words} {own}"

    @property
    def names_picture(self) -> bool:
        return self.figure.lower().endswith(".png")

    def with_figure(self, figure: str, picture: bytes = b"") -> Self:
        """The same type with another miniature."""
        raise NotImplementedError

    @property
    def equipment_words(self) -> str:
        """What its numbers say of its miniature: its armor, its shield and whether it is mounted."""
        return ""

    @property
    def weapon_words(self) -> str:
        """The weapon that its numbers suggest, for when its icon and its name show none."""
        return ""

    @property
    def look(self) -> Look:
        return Look(self.icon)

    @property
    def family(self) -> str:
        """The heading that it goes under, in a roster that has more than ordinary troops."""
        return ""

    @property
    def mounted(self) -> bool:
        return False

    @property
    def alone(self) -> bool:
        """Whether each figure of it is a unit by itself."""
        return False

    @property
    def crew(self) -> int:
        """For an engine, the figures that usually serve it. They are its unit."""
        return 0

    @property
    def can_fly(self) -> bool:
        return False

    @property
    def reaches_ramparts(self) -> bool:
        """Whether it is so tall as to fight men on a wall from the ground."""
        return False

    @property
    def man_sized(self) -> bool:
        """Whether it is foot that could climb a ladder or a stair."""
        return not (self.mounted or self.crew) and self.base_size[0] <= MAN_SIZED

    def creatures_per_figure(self, options: Mapping[str, str] | None = None) -> int:
        """Without a battle's options, the number by which an army list turns a head count into figures."""
        return 1

    def figures_for(self, head_count: int) -> int:
        """To the nearest, halves up."""
        each = self.creatures_per_figure()
        return (2 * head_count + each) // (2 * each)

    def price(self, figures: int) -> float:
        return figures * self.cost

    @property
    def base_size(self) -> tuple[float, float]:
        """The width and depth of one figure's base, in inches."""
        raise NotImplementedError
