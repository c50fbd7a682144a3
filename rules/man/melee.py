"""One round of a fight: two men face to face, any others who join in, and then the horses."""

from enum import StrEnum
from typing import NamedTuple

from rules.man.first_blow import Bout, first_blow, order_of_blows
from rules.man.men import Gear, armour_name
from rules.man.strokes import Fate, Fighter, System, class_dice, fall, named, wounds
from rules.man.tables import MELEE, NUMBERS, WEAPONS
from rules.pools import Check, Stroke
from rules.procedure import Procedure, Roll

HIT, BROKEN = 1, 2


class BlowAim(StrEnum):
    """What a blow at a rider is meant to do."""

    MAN = "Strike the rider"
    DRAG = "Drag him down"
    HORSE = "Strike the horse"


class Helper(NamedTuple):
    """A man who strikes with no reply."""

    fighter: Fighter
    against: int
    rear: bool = False
    round: int = 1


class Fight(NamedTuple):
    """The men are numbered: 0 the attacker, 1 the defender, and then the helpers."""

    bout: Bout
    helpers: tuple[Helper, ...] = ()
    system: System = System.TABLE
    any_saved_breaks: bool = False
    first: int | None = None
    """Under d20, the man whose side won the roll; None if that is yet to come."""
    parries: tuple[bool, bool] = (False, False)
    marks: tuple[tuple[int, BlowAim], ...] = ()
    """For the men who mean anything but to strike the man."""
    trampled: tuple[tuple[int, int], ...] = ()
    """For the riders whose horses strike someone other than their own opponent."""
    occasion: str = ""
    """Gives a parting blow dice of its own."""

    @property
    def men(self) -> tuple[Fighter, ...]:
        return (*self.bout.men, *(helper.fighter for helper in self.helpers))

    def target_of(self, man: int) -> int:
        return 1 - man if man < 2 else self.helpers[man - 2].against

    def enemies_of(self, man: int) -> list[int]:
        """His opponent, and then whoever else is striking him."""
        return self.strikers_at(man) if man < 2 else [self.target_of(man)]

    def strikers_at(self, man: int) -> list[int]:
        return [other for other in range(len(self.men)) if self.target_of(other) == man]

    def can_strike(self, man: int) -> bool:
        return (
            self.bout.can_strike(man)
            if man < 2
            else bool(self.men[man].gear.hand) and not (self.men[man].stunned or self.men[man].helpless)
        )

    def round_of(self, man: int) -> int:
        return self.bout.round if man < 2 else self.helpers[man - 2].round

    def from_rear(self, man: int) -> bool:
        return self.bout.quarters[man] == "rear" if man < 2 else self.helpers[man - 2].rear

    def horse_strikes(self, man: int) -> bool:
        return self.system is System.TABLE and self.men[man].gear.mounted and self.round_of(man) > 1


def stroke_of(
    fight: Fight, man: int, target: Gear, prone: bool, mark: BlowAim, parried: bool = False
) -> Stroke:
    """A blow by the book's table, at a target who is as `target` and `prone` now have him."""
    striker, later = fight.men[man], fight.round_of(man) > 1
    gear, row = striker.gear, MELEE[striker.gear.hand]
    column = target.kit.horse_armour if mark is BlowAim.HORSE else target.armour
    against = armour_name(column)
    if prone and column.startswith("plate") and "prone_in_plate" in row:
        column, against = "prone_in_plate", "a fallen man in plate"
    case = fight.bout.case(fight.target_of(man)) if parried else None
    riding_down = gear.mounted and not target.mounted
    return Stroke(
        dice=striker.dice,
        label=f"{striker.name}'s {WEAPONS[gear.hand].name}",
        score=row[column],
        score_label=f"Against {against}",
        effect={BlowAim.MAN: "Kills", BlowAim.DRAG: "Unhorses", BlowAim.HORSE: "Kills the horse"}[mark],
        modifiers=named(
            (
                "Rider against foot",
                riding_down * (NUMBERS.rider_later if later else NUMBERS.rider_first_round),
            ),
            (
                "Foot against a rider",
                NUMBERS.at_rider if target.mounted and not gear.mounted and mark is BlowAim.MAN else 0,
            ),
            ("From the rear", NUMBERS.rear * fight.from_rear(man)),
            ("Leader", NUMBERS.leader * gear.leader),
            ("Berserker", NUMBERS.berserker * gear.berserker),
            *striker.boons,
            *fight.men[fight.target_of(man)].wards,
            ("Parried", case.parry if case else 0),
        ),
        breaks=tuple(range(case.parry, 0)[: None if fight.any_saved_breaks else 1])
        if case and case.breaks
        else (),
    )


class _Round:
    """The fates so far, while the blows are struck."""

    def __init__(self, fight: Fight) -> None:
        self.fight, self.men = fight, fight.men
        self.fates = [Fate()] * len(self.men)

    def gear(self, man: int) -> Gear:
        return self.men[man].gear.afoot() if self.fates[man].fell else self.men[man].gear

    def able(self, man: int, target: int) -> bool:
        """A man who is killed, unhorsed or disarmed loses the blows that he has not yet struck."""
        fate = self.fates[man]
        return not (fate.dead or fate.fell or fate.broke or self.men[man].stunned or self.fates[target].dead)

    def purpose(self, what: str) -> str:
        return f"{what}/{self.fight.occasion}"

    def suffer(self, man: int, **fate: int) -> None:
        self.fates[man] = self.fates[man]._replace(**fate)  # type: ignore[arg-type]

    def wound(self, man: int, wounds: int) -> None:
        taken = min(self.men[man].life, self.fates[man].wounds + wounds)
        self.suffer(man, wounds=taken, dead=taken == self.men[man].life)

    def blow(self, man: int, parried: bool = False) -> Procedure[None]:
        fight, target = self.fight, self.fight.target_of(man)
        if not self.able(man, target):
            return
        striker, gear = self.men[man], self.gear(target)
        if fight.system is not System.TABLE:
            dealt = yield from wounds(
                fight.system,
                striker,
                gear,
                self.purpose("blow"),
                striker.gear.level,
                *striker.boons,
                *self.men[target].wards,
            )
            self.wound(target, dealt)
            return
        mark = dict(fight.marks).get(man, BlowAim.MAN) if gear.mounted else BlowAim.MAN
        prone = self.men[target].stunned or bool(self.fates[target].stunned)
        stroke = stroke_of(fight, man, gear, prone, mark, parried and not self.fates[target].fell)
        result = yield Roll(striker.id, self.purpose("blow"), (stroke,))
        if result == BROKEN:
            self.suffer(target, broke=True)
        elif result == HIT and mark is BlowAim.MAN:
            self.suffer(target, dead=True)
        elif result == HIT:
            self.suffer(target, fell=True, stunned=(yield from fall(self.men[target], fight.occasion)))

    def horse(self, man: int) -> Procedure[None]:
        fight, rider = self.fight, self.men[man]
        chosen = dict(fight.trampled).get(man, fight.target_of(man))
        for _ in range(rider.gear.kit.horse_blows):
            footmen = (
                foe
                for foe in (chosen, *fight.enemies_of(man))
                if not (self.gear(foe).mounted or self.fates[foe].dead)
            )
            target = next(footmen, None)
            if target is None or self.fates[man].dead or self.fates[man].fell:
                return
            armour = self.gear(target).armour
            stroke = Stroke(
                dice=2,
                label=f"{rider.name}'s horse",
                score=MELEE[rider.gear.kit.horse_weapon][armour],
                score_label=f"As a {rider.gear.kit.horse_weapon} against {armour_name(armour)}",
            )
            if (yield Roll(rider.id, self.purpose("horse"), (stroke,))):
                self.suffer(target, dead=True)
                return


def _by_the_table(going: _Round) -> Procedure[None]:
    fight = going.fight
    for turn in order_of_blows(fight.bout, fight.parries):
        yield from going.blow(*turn)
    for man, helper in enumerate(fight.helpers, start=2):
        for _ in range(
            fight.can_strike(man) * Bout((helper.fighter, fight.men[helper.against])).case(0).blows
        ):
            yield from going.blow(man)
    for man in filter(fight.horse_strikes, range(len(fight.men))):
        yield from going.horse(man)


def _by_d20(going: _Round) -> Procedure[None]:
    """All of the side that wins the roll strike before any of the other."""
    fight, first = going.fight, going.fight.first
    if first is None:
        label = f"For first blow, {fight.men[1].name}'s side rolls"
        first = yield Roll(
            fight.men[0].id, f"first blow/{fight.occasion}", (Check(dice=1, score=4, label=label),)
        )
    for target in 1 - first, first:
        for man in filter(fight.can_strike, fight.strikers_at(target)):
            yield from going.blow(man)


def _by_class_dice(going: _Round) -> Procedure[None]:
    """The helpers on each side roll as one, which keeps the exact odds quick to sum."""
    fight, first = going.fight, first_blow(going.fight.bout)[0]
    for man in filter(fight.can_strike, (first, 1 - first)):
        yield from going.blow(man)
    for target in 0, 1:
        helpers = [
            fight.men[striker]
            for striker in fight.strikers_at(target)[1:]
            if fight.can_strike(striker) and going.able(striker, target)
        ]
        if pools := tuple(class_dice(helper, going.gear(target), helper.gear.level) for helper in helpers):
            going.wound(
                target, (yield Roll(helpers[0].id, f"blow/{fight.occasion}", pools, fight.men[target].life))
            )


def fight_round(fight: Fight) -> Procedure[tuple[Fate, ...]]:
    going = _Round(fight)
    yield from {System.TABLE: _by_the_table, System.D20: _by_d20, System.CLASS_DICE: _by_class_dice}[
        fight.system
    ](going)
    return tuple(going.fates)


def parting_blow(
    striker: Fighter, leaver: Fighter, system: System, rounds: int, occasion: str
) -> Procedure[Fate]:
    """One blow at the back of a man who leaves a melee."""
    going = _Round(
        Fight(Bout((striker, leaver), rounds + 1, ("rear", "front")), system=system, occasion=occasion)
    )
    if striker.gear.hand and not striker.helpless:
        yield from going.blow(0)
    return going.fates[1]
