"""One blow or one shot, by the book's tables or by one of the two systems that may replace them."""

from enum import StrEnum
from typing import NamedTuple

from rules.man.men import Gear, armour_name
from rules.man.tables import CALLINGS, NUMBERS, SUITS
from rules.pools import Line, Modifier, Stroke, Total, Under
from rules.procedure import Procedure, Roll


class System(StrEnum):
    TABLE = "table"
    D20 = "d20"
    CLASS_DICE = "class-dice"


class Fighter(NamedTuple):
    id: str
    name: str
    gear: Gear
    life: int = 1
    """The wounds that would kill him now."""
    stunned: bool = False
    slow: bool = False
    """He has just changed weapons."""
    above: bool = False
    helpless: bool = False
    """He can strike no blow, though he is not down."""
    unseen: bool = False
    """In the first round of a fight that he began, he can't be struck."""
    heals: bool = False
    """He dies only of many hits at once, and fewer are forgotten."""
    dice: int = 2
    boons: tuple[Modifier, ...] = ()
    """On his blows."""
    aim: tuple[Modifier, ...] = ()
    """On his shots."""
    wards: tuple[Modifier, ...] = ()
    """On blows at him."""


def life_of(man: str, gear: Gear, system: System, name: str = "He") -> Procedure[int]:
    """What a man begins with."""
    if system is System.D20:
        return (yield Roll(man, "hit points", (Total(dice=gear.level, label=f"{name} rolls"),)))
    return gear.level if system is System.CLASS_DICE else gear.men


def named(*modifiers: tuple[str, int]) -> tuple[Modifier, ...]:
    return tuple(Modifier(*modifier) for modifier in modifiers if modifier[1])


def _protection(target: Gear) -> tuple[str, bool]:
    return ("leather", True) if target.berserker else (target.suit, target.shield)


def class_dice(striker: Fighter, target: Gear, dice: int, *modifiers: Modifier) -> Under:
    sides, (suit, shield) = CALLINGS[striker.gear.calling].die, _protection(target)
    return Under(
        dice=dice,
        sides=sides,
        label=f"{striker.name}'s d{sides}",
        score=SUITS["leather" if shield and suit == "none" else suit].wounded_on,
        score_label=f"Against {armour_name(target.armour)}",
        modifiers=modifiers,
    )


def wounds(
    system: System, striker: Fighter, target: Gear, purpose: str, dice: int, *modifiers: Modifier
) -> Procedure[int]:
    """One attack under d20 or class-dice. `dice` is how many class dice it has."""
    gear, (suit, shield) = striker.gear, _protection(target)
    if system is System.CLASS_DICE:
        return (yield Roll(striker.id, purpose, (class_dice(striker, target, dice, *modifiers),)))
    veteran = gear.calling == "fighter" and gear.level >= NUMBERS.d20_veteran_level
    stroke = Stroke(
        dice=1,
        sides=20,
        label=f"{striker.name}'s d20",
        score=NUMBERS.d20_base - SUITS[suit].armor_class + NUMBERS.d20_shield * shield,
        score_label=f"Against {armour_name(target.armour)}",
        effect="Hits",
        modifiers=(*named((f"Level {gear.level}", NUMBERS.d20_veteran * veteran)), *modifiers),
    )
    if (yield Roll(striker.id, purpose, (stroke,))):
        return (yield Roll(striker.id, f"damage/{purpose}", (Total(dice=1, label="Damage"),)))
    return 0


class Fate(NamedTuple):
    """What a round or a shot does to one man."""

    dead: bool = False
    wounds: int = 0
    broke: bool = False
    """His weapon did."""
    fell: bool = False
    """From his horse."""
    stunned: int = 0
    """For so many whole turns after this one."""


def fall(rider: Fighter, occasion: str) -> Procedure[int]:
    """The turns for which a fallen rider is stunned."""
    working = (
        Line("Stunned on", f"{NUMBERS.unhurt_up_to + 1}+"),
        Line(f"For {NUMBERS.stunned_turns} turns on", f"{NUMBERS.dazed_up_to + 1}"),
    )
    pool = Total(dice=1, label=f"{rider.name}'s roll for the fall is", working=working)
    die = yield Roll(rider.id, f"fall/{occasion}", (pool,))
    if die <= NUMBERS.unhurt_up_to:
        return 0
    return NUMBERS.dazed_turns if die <= NUMBERS.dazed_up_to else NUMBERS.stunned_turns
