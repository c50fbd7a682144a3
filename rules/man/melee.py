"""One round of a fight: two men face to face, any others who join in, and then the horses."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from rules.man.first_blow import BlowInOrder, Bout, first_blow, order_of_blows
from rules.man.men import Gear, armour_name
from rules.man.strokes import Fate, Fighter, System, class_dice, fall, named, wounds
from rules.man.tables import MELEE, NUMBERS, WEAPONS
from rules.pools import Check, Stroke
from rules.procedure import KnownRolls, Procedure, Roll, chances_of

HIT, BROKEN = 1, 2
Fates = tuple[Fate, ...]
"""One for each man in a fight."""
Step = Callable[[], Procedure[None]]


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
    fight: Fight,
    man: int,
    target: Gear,
    prone: bool,
    mark: BlowAim,
    parried: bool = False,
    enemy: int | None = None,
) -> Stroke:
    """A blow by the book's table, at a target who is as `target` and `prone` now have him.

    `enemy` is the target's number, if he is not the man's own opponent.
    """
    striker, later = fight.men[man], fight.round_of(man) > 1
    struck = fight.men[fight.target_of(man) if enemy is None else enemy]
    gear, row = striker.gear, MELEE[striker.gear.hand]
    column = target.kit.horse_armour if mark is BlowAim.HORSE else target.armour
    against = armour_name(column)
    if prone and column.startswith("plate") and "prone_in_plate" in row:
        column, against = "prone_in_plate", "a fallen man in plate"
    case = fight.bout.case(fight.target_of(man)) if parried else None
    riding_down = gear.mounted and not target.mounted
    kills = "Wounds" if struck.life > 1 else "Kills"
    return Stroke(
        dice=striker.dice,
        label=f"{striker.name}'s {WEAPONS[gear.hand].name}",
        score=row[column],
        score_label=f"Against {against}",
        effect={BlowAim.MAN: kills, BlowAim.DRAG: "Unhorses", BlowAim.HORSE: "Kills the horse"}[mark],
        modifiers=named(
            (
                "Rider against foot",
                riding_down * (NUMBERS.rider_later if later else NUMBERS.rider_first_round),
            ),
            (
                "Foot against a rider",
                NUMBERS.at_rider if target.mounted and not gear.mounted and mark is BlowAim.MAN else 0,
            ),
            (
                "From the rear",
                NUMBERS.rear if fight.from_rear(man) and enemy in (None, fight.target_of(man)) else 0,
            ),
            ("Leader", NUMBERS.leader * gear.leader),
            ("Berserker", NUMBERS.berserker * gear.berserker),
            *striker.boons,
            *struck.wards,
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
        self._rolls: dict[tuple[int, int, bool, bool, BlowAim, bool], Roll] = {}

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

    def kill(self, man: int) -> None:
        """A kill by the table, which only wounds a man who counts for several."""
        if self.fates[man].wounds + 1 < self.men[man].life:
            self.wound(man, 1)
        else:
            self.suffer(man, dead=True)

    def blow(self, man: int) -> Procedure[None]:
        """One attack under d20 or class dice."""
        striker, target = self.men[man], self.fight.target_of(man)
        if self.able(man, target):
            dealt = yield from wounds(
                self.fight.system,
                striker,
                self.gear(target),
                self.purpose("blow"),
                striker.gear.level,
                *striker.boons,
                *self.men[target].wards,
            )
            self.wound(target, dealt)

    def stroke(self, man: int, parried: bool = False) -> Procedure[None]:
        """One roll on the table. Once his opponent is dead, a man of level turns on his other enemies."""
        fight, opponent = self.fight, self.fight.target_of(man)
        target = opponent
        if self.fates[opponent].dead and self.men[man].gear.men > 1:
            target = next((foe for foe in fight.enemies_of(man) if not self.fates[foe].dead), opponent)
        if not self.able(man, target):
            return
        gear, fate = self.gear(target), self.fates[target]
        mark = dict(fight.marks).get(man, BlowAim.MAN) if gear.mounted and target == opponent else BlowAim.MAN
        prone = self.men[target].stunned or bool(fate.stunned)
        parried = parried and target == opponent and not (fate.fell or fate.broke)
        if (case := (man, target, fate.fell, prone, mark, parried)) not in self._rolls:
            stroke = stroke_of(fight, man, gear, prone, mark, parried, target)
            self._rolls[case] = Roll(self.men[man].id, self.purpose("blow"), (stroke,))
        result = yield self._rolls[case]
        if result == BROKEN:
            self.suffer(target, broke=True)
        elif result == HIT and mark is BlowAim.MAN:
            self.kill(target)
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
                self.kill(target)
                if self.fates[target].dead:
                    return

    def steps(self) -> Iterator[Step]:
        """The round, in parts that depend on those before them only through the fates."""
        fight = self.fight
        if fight.system is not System.TABLE:
            yield partial(_by_d20 if fight.system is System.D20 else _by_class_dice, self)
            return
        blows = order_of_blows(fight.bout, fight.parries)
        for man, helper in enumerate(fight.helpers, start=2):
            if fight.can_strike(man):
                blows += [BlowInOrder(man)] * Bout((helper.fighter, self.men[helper.against])).case(0).blows
        for man, parried in blows:
            yield from [partial(self.stroke, man, parried)] * self.men[man].gear.men
        for man in filter(fight.horse_strikes, range(len(self.men))):
            yield partial(self.horse, man)

    def after(self, step: Step, fates: Fates) -> Procedure[Fates]:
        self.fates = list(fates)
        yield from step()
        return tuple(self.fates)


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


def fight_round(fight: Fight) -> Procedure[Fates]:
    going = _Round(fight)
    for step in going.steps():
        yield from step()
    return tuple(going.fates)


def round_chances(fight: Fight) -> dict[Fates, float]:
    """The exact outcomes of `fight_round`. Merging them after each step keeps many rolls quick to sum."""
    going, known = _Round(fight), KnownRolls()
    chances = {tuple(going.fates): 1.0}
    for step in going.steps():
        before, chances = chances, defaultdict(float)
        for fates, share in before.items():
            for outcome, chance in chances_of(partial(going.after, step, fates), known).items():
                chances[outcome] += share * chance
    return dict(chances)


def parting_blow(
    striker: Fighter, leaver: Fighter, system: System, rounds: int, occasion: str
) -> Procedure[Fate]:
    """One blow at the back of a man who leaves a melee."""
    going = _Round(
        Fight(Bout((striker, leaver), rounds + 1, ("rear", "front")), system=system, occasion=occasion)
    )
    if striker.gear.hand and not striker.helpless:
        if system is System.TABLE:
            for _ in range(striker.gear.men):
                yield from going.stroke(0)
        else:
            yield from going.blow(0)
    return going.fates[1]
