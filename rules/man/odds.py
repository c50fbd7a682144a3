"""The exact odds of a round or a shot, and the choices that those odds commend."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from rules import words
from rules.forecast import Forecast, LossOdds, Variant
from rules.man.first_blow import first_blow, order_of_blows
from rules.man.melee import BlowAim, Fight, round_chances, stroke_of
from rules.man.shooting import Shot, shoot
from rules.man.strokes import Fate, Fighter, System, wounds
from rules.man.tables import WEAPONS
from rules.pools import Line
from rules.procedure import chances_of

SETBACK = 0.4
"""In weighing a choice, the share of a death that a broken weapon or a fall is taken to be."""


@lru_cache(maxsize=512)
def outcomes(fight: Fight) -> dict[tuple[Fate, ...], float]:
    return round_chances(fight)


def chance(fight: Fight, man: int, of: Callable[[Fate], float] = lambda fate: fate.dead) -> float:
    return sum(of(fates[man]) * share for fates, share in outcomes(fight).items())


def _harm(fate: Fate, life: int) -> float:
    """What a fate costs a man who had so much life left, as a share of his death."""
    if fate.dead:
        return 1.0
    lost = fate.wounds / life
    return lost + (1 - lost) * SETBACK if fate.broke or fate.fell else lost


def harm_to(fight: Fight, man: int) -> float:
    """What a round is expected to cost a man, as a share of his death."""
    life = fight.men[man].life
    return chance(fight, man, lambda fate: _harm(fate, life))


def wounds_to(fight: Fight, man: int) -> float:
    """The wounds that a man can expect in a round, counting the one that would kill him."""
    life = fight.men[man].life
    return chance(fight, man, lambda fate: life if fate.dead else fate.wounds)


def _prospects(fight: Fight, man: int) -> tuple[float, float]:
    """His side's chance of coming off best if every round went like this one, and then its safety."""
    enemy = fight.target_of(man)
    dealt, taken = harm_to(fight, enemy), harm_to(fight, 1 - enemy)
    return round(dealt / (dealt + taken or 1), 9), -round(taken, 9)


def parrying(fight: Fight, man: int, parry: bool = True) -> Fight:
    return fight._replace(parries=(parry, fight.parries[1]) if man == 0 else (fight.parries[0], parry))


def marking(fight: Fight, man: int, mark: BlowAim) -> Fight:
    return fight._replace(marks=(*(other for other in fight.marks if other[0] != man), (man, mark)))


def may_parry(fight: Fight, man: int) -> bool:
    return fight.system is System.TABLE and man < 2 and fight.bout.can_parry(man)


def should_parry(fight: Fight, man: int) -> bool:
    return _prospects(parrying(fight, man), man) > _prospects(fight, man)


def marks_open(fight: Fight, man: int) -> list[BlowAim]:
    """Only a man on foot can drag a rider down."""
    striker, target = fight.men[man], fight.men[fight.target_of(man)]
    if fight.system is not System.TABLE or not target.gear.mounted or not fight.can_strike(man):
        return [BlowAim.MAN]
    return [mark for mark in BlowAim if mark is not BlowAim.DRAG or not striker.gear.mounted]


def best_mark(fight: Fight, man: int) -> BlowAim:
    """Judged as if no other helper were there, which spares summing every way that a crowd can fall."""
    own = min(man, 2)
    alone = fight._replace(helpers=fight.helpers[man - 2 : man - 1] if man > 1 else (), marks=(), trampled=())
    return max(marks_open(fight, man), key=lambda mark: _prospects(marking(alone, own, mark), own))


def as_usual(fight: Fight) -> Fight:
    """With every choice made by its standing answer, the attacker's first."""
    for man in range(len(fight.men)):
        if len(marks_open(fight, man)) > 1:
            fight = marking(fight, man, best_mark(fight, man))
        if may_parry(fight, man) and should_parry(fight, man):
            fight = parrying(fight, man)
    return fight


def _loss_odds_of(man: Fighter, dies: float) -> LossOdds:
    return LossOdds(man.name, (1 - dies, dies), dies, "dead")


def _loss_odds(fight: Fight) -> tuple[LossOdds, ...]:
    """The defender's, the attacker's, and then those of any helpers who may be killed."""
    at_risk = [1, 0, *(man for man in range(2, len(fight.men)) if chance(fight, man))]
    return tuple(_loss_odds_of(fight.men[man], chance(fight, man)) for man in at_risk)


def opening(fight: Fight) -> str:
    """Who strikes first, and why."""
    if fight.system is not System.D20 or not all(map(fight.can_strike, (0, 1))):
        first, reason = first_blow(fight.bout)
    elif fight.first is None:
        return "The sides roll for first blow"
    else:
        first, reason = fight.first, "his side won the roll"
    return f"{fight.men[first].name} has first blow: {reason}"


def _blow_lines(fight: Fight) -> Iterator[Line]:
    turns = order_of_blows(fight.bout) if fight.system is System.TABLE else []
    if len(turns) > 2:
        yield Line("Blows: " + ", ".join(WEAPONS[fight.men[turn.man].gear.hand].name for turn in turns))
    for man, fighter in enumerate(fight.men):
        target = fight.men[fight.target_of(man)]
        if not fight.can_strike(man):
            yield Line(f"{fighter.name} strikes no blow")
        elif fight.system is System.TABLE:
            stroke = stroke_of(
                fight, man, target.gear, target.stunned, dict(fight.marks).get(man, BlowAim.MAN)
            )
            times = f" × {fighter.gear.men}" if fighter.gear.men > 1 else ""
            yield Line(f"{stroke.label}{times} {stroke.effect.lower()} on", stroke.lines()[-1].value)
        else:
            pool = next(wounds(fight.system, fighter, target.gear, "", fighter.gear.level)).pools[0]
            need = pool.lines()[-1]
            times = f" × {pool.dice}" if pool.dice > 1 else ""
            yield Line(f"{pool.label}{times}: {need.label.lower()}", need.value)
        if fight.horse_strikes(man) and not all(
            fight.men[enemy].gear.mounted for enemy in fight.enemies_of(man)
        ):
            yield Line(f"{fighter.name}'s horse strikes too")


def fight_forecast(fight: Fight) -> Forecast:
    """With no parry, and with each parry that could be made. Any that the fight holds is marked."""
    plain = fight._replace(parries=(False, False))
    variants = []
    for man in (man for man in (0, 1) if may_parry(plain, man)):
        parried = parrying(plain, man)
        breaks = chance(parried, man, lambda fate: fate.broke)
        note = f"His weapon breaks: {words.percent(breaks)}" if breaks else ""
        usual = " (his best)" if fight.parries[man] else ""
        variants.append(Variant(f"If {fight.men[man].name} parries{usual}", _loss_odds(parried), note))
    falls = [(fight.men[man].name, chance(plain, man, lambda fate: fate.fell)) for man in (0, 1)]
    lines = [Line(opening(fight)), *_blow_lines(plain)]
    lines += [Line(f"{name} is unhorsed", words.percent(share)) for name, share in falls if share]
    if fight.system is System.TABLE:
        lines += [
            Line(
                f"Wounds to expect on {man.name}", f"{words.average(wounds_to(plain, number))} of {man.life}"
            )
            for number, man in enumerate(fight.bout.men)
            if man.life > 1
        ]
    title = f"{fight.men[0].name} against {fight.men[1].name}"
    return Forecast(
        title, tuple(lines), _loss_odds(plain), brief=tuple(lines[:1]), singly=True, variants=tuple(variants)
    )


def shot_outcomes(shot: Shot) -> dict[Fate, float]:
    fates: dict[Fate, float] = {}
    for fate, share in chances_of(lambda: shoot(shot)).items():
        fates[fate or Fate()] = fates.get(fate or Fate(), 0.0) + share
    return fates


def shot_worth(shot: Shot) -> float:
    """0 if the shot can do nothing."""
    return sum(_harm(fate, shot.target.life) * share for fate, share in shot_outcomes(shot).items())


def shot_forecast(shot: Shot) -> Forecast:
    if shot.system is not System.TABLE:
        lines = next(wounds(shot.system, shot.shooter, shot.target.gear, "", 1, *shot.hindrances)).lines()
    else:
        lines = shot.stroke.lines() if shot.stroke else [Line("No kill is possible at this range")]
    fates = shot_outcomes(shot)
    if shot.roll_off:
        lines.append(Line("On the move, he must first win a roll-off"))
    if falls := sum(share for fate, share in fates.items() if fate.fell):
        lines.append(Line(f"{shot.target.name} is unhorsed", words.percent(falls)))
    unit_odds = _loss_odds_of(shot.target, sum(share for fate, share in fates.items() if fate.dead))
    if not shot.target.heals:
        lasting = sum(share * fate.wounds for fate, share in fates.items() if not fate.dead)
        unit_odds = unit_odds._replace(marked=lasting / shot.target.life)
    title = f"Shoot at {shot.target.name}"
    if shot.at_horse:
        title += "'s horse"
    return Forecast(title, tuple(lines), (unit_odds,), singly=True)
