"""The dice of a round of melee."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from rules import words
from rules.chainmail.body import Body
from rules.chainmail.numbers import NUMBERS, PACKAGE
from rules.chainmail.troops import Class
from rules.pools import Contest, Hits, Line, Modifier
from rules.procedure import Roll
from rules.tables import read_table

Edge = Literal["front", "flank", "rear"]


class MeleeCell(Struct, frozen=True):
    attacker: Class
    defender: Class
    dice: int
    per_figures: int
    kill_min: int


TABLE = {(cell.attacker, cell.defender): cell for cell in read_table(PACKAGE, "melee.csv", MeleeCell)}
LOWER = {Class.HH: Class.MH, Class.MH: Class.LH, Class.AF: Class.HF, Class.HF: Class.LF}
TABLE_SCORE = "Score in the table"
HIGHER = {lower: higher for higher, lower in LOWER.items()}


class Contact(NamedTuple):
    """The figures of one unit that strike one edge of an enemy."""

    striker: Body
    target: Body
    figures: int
    edge: Edge = "front"
    attacking: bool = False
    """The striker began the melee."""
    impetus: bool = False
    """It is the first round of a charge."""
    standing: bool = False
    """It is the first round, and the striker was caught at the halt."""
    first_round: bool = True
    heedless: bool = False
    """No pole arms keep the striker off."""
    among: tuple[str, ...] = ()
    """At 1:1, the men whom `target` stands for, the first to die first."""
    both_charging: bool = False
    """The two have charged each other, as they can only under written orders."""
    at_a_wall: bool = False
    """On a ladder, a drawbridge or a rampart, where close order and pole arms count for nothing."""


class Blow(NamedTuple):
    contact: Contact
    roll: Roll | None
    why_none: str = ""
    worth: float = 1
    """The hits that each kill on the dice counts as."""
    sure: int = 0
    """Hits that need no roll."""
    late: bool = False
    """It is struck only if the other blows leave the striker standing there."""
    verb: str = "strike"

    @property
    def contested(self) -> bool:
        """Whether it is a roll on the Fantasy Combat Table."""
        return self.roll is not None and isinstance(self.roll.pools[0], Contest)

    def hits(self, result: int) -> int:
        if self.contested:
            return self.contact.target.troops.hits_to_kill if result == 2 else 0
        return math.floor(result * self.worth) + self.sure

    def hit_chances(self) -> dict[int, float]:
        chances: dict[int, float] = defaultdict(float)
        for result, chance in (self.roll.chances() if self.roll else {0: 1.0}).items():
            chances[self.hits(result)] += chance
        return chances

    @property
    def heading(self) -> str:
        return self.contact.striker.subject.does(f"{self.verb} {self.contact.target.name}")

    @property
    def gist(self) -> str:
        pool = self.roll.pools[0] if self.roll else None
        if isinstance(pool, Hits):
            return f"{words.dice(pool.dice)}, {pool.need}+"
        return pool.lines()[-1].value if pool else f"{self.sure} dead" if self.sure else "no dice"

    def lines(self) -> list[Line]:
        if self.roll is None:
            return [Line(self.why_none, self.gist)]
        pool, times = self.roll.pools[0], len(self.roll.pools)
        lines = [line for line in pool.lines() if pool.modifiers or line.label != TABLE_SCORE]
        if self.worth != 1 and isinstance(pool, Hits):
            lines.append(Line("Each kill counts as", f"{self.worth:g}"))
        if times > 1:
            lines.append(Line("Rolled", f"{times} times"))
        return lines


def _formed_swiss(body: Body) -> bool:
    return body.troops.has("swiss") and not body.open_order


def _shock(contact: Contact) -> bool:
    swiss = contact.striker
    deep = swiss.files >= NUMBERS.swiss_files and swiss.figures >= NUMBERS.swiss_files * NUMBERS.swiss_ranks
    pressing = contact.attacking and not contact.at_a_wall
    return _formed_swiss(swiss) and pressing and deep and swiss.ranks >= NUMBERS.swiss_ranks


def _own_class(body: Body) -> Class:
    return Class.HF if _formed_swiss(body) else body.troops.melee_class


def _weaker(striking: Class) -> Class:
    return Class.AF if striking is Class.LH else LOWER.get(striking, striking)


def _classes(contact: Contact) -> tuple[Class, Class, list[Line], list[Modifier]]:
    """The striker's class and the target's, with each change that led to them."""
    striker, target = contact.striker, contact.target
    striking, struck = Class.AF if _shock(contact) else _own_class(striker), _own_class(target)
    working, modifiers = [], []
    if striker.tired:
        striking = _weaker(striking)
        working.append(Line("Tired", f"as {striking.label}"))
    if contact.standing and striker.troops.mounted and striking is not Class.AF and not contact.heedless:
        striking = _weaker(striking)
        working.append(Line("Standing horse", f"as {striking.label}"))
    if contact.edge != "front" and striking in HIGHER:
        striking = HIGHER[striking]
        working.append(Line(f"In the {contact.edge}", f"as {striking.label}"))
    elif contact.edge != "front":
        modifiers.append(Modifier(f"In the {contact.edge}", 1))
    if target.tired:
        struck = LOWER.get(struck, struck)
        working.append(Line("Tired target", f"as {struck.label}"))
    return striking, struck, working, modifiers


def _why_no_blow(contact: Contact) -> str:
    troops, target = contact.striker.troops, contact.target
    if troops.has("wagon"):
        return "Wagons do not fight"
    if troops.pole_arms or contact.heedless or contact.at_a_wall:
        return ""
    if target.hedgehog:
        return "Kept off by the hedgehog"
    hedge = target.troops.pole_arms and not target.open_order and target.ranks >= NUMBERS.pole_arm_ranks
    lances = troops.melee_class in (Class.MH, Class.HH) and target.troops.weapon == "halberd"
    return (
        f"Kept off by the {target.troops.weapon}s" if hedge and contact.edge == "front" and not lances else ""
    )


def _extra_dice(contact: Contact) -> list[tuple[str, float]]:
    troops, own = contact.striker.troops, _own_class(contact.striker)
    extras = []
    if troops.pole_arms and own in (Class.HF, Class.AF) and not contact.at_a_wall:
        extras.append((f"{troops.weapon.capitalize()}s", NUMBERS.pike_dice))
    if contact.impetus and troops.melee_class is not Class.LF:
        extras.append(("Impetus", NUMBERS.impetus_dice))
    return extras


def blow(
    contact: Contact,
    per_unit: bool = False,
    first: bool = True,
    more: Sequence[tuple[str, float]] = (),
    bonus: Sequence[Modifier] = (),
) -> Blow:
    """`per_unit` gives the pike and impetus dice once to the unit, in its `first` blow of the round.

    A creature may bring `more` dice, each lot by name, and a `bonus` on every die.
    """
    if reason := _why_no_blow(contact):
        return Blow(contact, None, reason)
    striker, figures = contact.striker, contact.figures
    striking, struck, working, modifiers = _classes(contact)
    cell = TABLE[striking, struck]
    rate = "each" if cell.per_figures == 1 else f"per {cell.per_figures}"
    working.append(
        Line(f"{striking.label.capitalize()} on {struck.label}", f"{words.dice(cell.dice)} {rate}")
    )
    dice = figures * cell.dice / cell.per_figures
    extras = _extra_dice(contact) if first or not per_unit else ()
    for name, extra in extras:
        dice += extra if per_unit else extra * figures
        working.append(Line(name, f"+{extra:g} die" + ("" if per_unit else " each")))
    if _shock(contact):
        dice += NUMBERS.shock_dice * figures
        working.append(Line("Shock", f"+1 die per {1 / NUMBERS.shock_dice:g}"))
    for name, extra in more:
        dice += extra
        working.append(Line(name, f"+{words.count(extra, 'die', 'dice')}"))
    if dice < 1 - 1e-9:
        return Blow(
            contact,
            None,
            f"Too few: {striking.label} need {cell.per_figures} for a die against {struck.label}",
        )
    pool = Hits(
        dice=math.floor(dice + 1e-9),
        label=f"{words.figures(figures)} fighting",
        working=tuple(working),
        score=cell.kill_min,
        score_label=TABLE_SCORE,
        modifiers=striker.with_boons([*modifiers, *bonus], True, 6 - cell.kill_min),
        helper=striker.helper if first else "",
    )
    return Blow(contact, Roll(striker.id, "melee", (pool,)))


def blows(contacts: Sequence[Contact], per_unit: bool = False) -> list[Blow]:
    """What a unit has only once in a round goes to the blow that most of its figures strike."""
    able = sorted(
        (contact for contact in contacts if not _why_no_blow(contact)), key=lambda contact: contact.figures
    )
    first = {contact.striker.id: contact for contact in able}
    return [blow(contact, per_unit, first.get(contact.striker.id) is contact) for contact in contacts]
