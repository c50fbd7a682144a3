"""At 1:1, the fights that a fantastic figure or a beast is in. All who are in one fight it as one round."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from board.engine.events import SetEngagements
from board.engine.movement.engagements import engagement_of
from board.engine.play import Play
from board.engine.referee import Matchup
from board.engine.state import Engagement, Setup, State, Unit
from board.games.chainmail import counters, hooks
from board.games.chainmail.man.queries import apart, fighter_of, gear_of, is_monstrous, is_stunned, so_many
from board.games.chainmail.man.resolve.wounds import bury
from board.games.chainmail.mass.measure.melee import melee_of
from board.games.chainmail.mass.resolve.blows import terms_of, trade_blows
from board.games.chainmail.mass.resolve.losses import forget_hits, present
from board.games.chainmail.queries import attackers_in, body_of, troops_of
from board.table.block import Block
from board.table.geometry import Point, Pose, between
from board.table.sides import Side
from board.table.terrain import Terrain
from rules import words
from rules.chainmail import odds
from rules.chainmail.body import Body
from rules.chainmail.melee import Blow, Contact
from rules.fantasy import champions, combat
from rules.forecast import Forecast, LossOdds

MOST_APART = 12


def affrays_waiting(state: State) -> list[Engagement]:
    marked = (engagement for engagement in state.engagements if engagement.get(counters.AFFRAY))
    return [engagement for engagement in marked if engagement.fought != state.clock.turn]


def affray_of(state: State, name: str) -> list[Unit]:
    """Everyone in the one that a figure has yet to fight this turn, if it has one."""
    waiting = any(name in (engagement.attacker, engagement.defender) for engagement in affrays_waiting(state))
    return melee_of(state, name) if waiting else []


def _body(state: State, unit: Unit) -> Body:
    body = body_of(state, unit)
    return body._replace(helpless="He is stunned") if is_stunned(state, unit) else body


def _band(state: State, men: Sequence[Unit]) -> Body:
    """Men of one class, as the mass table needs them."""
    alike = men[0].group if all(man.group == men[0].group for man in men) else ""
    name = men[0].name if len(men) == 1 else f"{len(men)} {alike}" if alike else so_many(state, len(men))
    bodies = [_body(state, man) for man in men]
    able = [body for body in bodies if not (body.helpless or body.numb)]
    body = (able or bodies)[0]
    return body._replace(
        name=name,
        figures=len(men),
        mustered=len(men),
        files=len(men),
        numb=len(men) - len(able),
        wounds=bodies[0].wounds,
        might=body.might * gear_of(state, men[0]).men,
    )


def _contact(state: State, strikers: Sequence[Unit], targets: Sequence[Unit]) -> Contact:
    fight = engagement_of(state, strikers[0], targets[0])
    assert fight
    attacking, fresh = fight.attacker == strikers[0].id, not fight.rounds
    return Contact(
        _band(state, strikers),
        _band(state, targets),
        len(strikers),
        attacking=attacking,
        impetus=fresh and strikers[0].id in attackers_in(fight) and strikers[0].get(counters.CHARGING),
        first_round=fresh,
        among=tuple(target.id for target in targets) if len(targets) > 1 else (),
    )


def _foes(state: State, unit: Unit) -> list[Unit]:
    """Those on the Fantasy Combat Table first, and then the nearest."""
    return sorted(
        state.foes(unit), key=lambda foe: (not troops_of(state, foe).creature_traits.row, apart(unit, foe))
    )


def _man_to_man(state: State, unit: Unit, enemy: Unit) -> bool:
    """Whether a unit's blows at an enemy go by the man-to-man table."""
    own, other = troops_of(state, unit).creature_traits, troops_of(state, enemy).creature_traits
    return own.kit and other.kit and not (other.row and combat.table_pool(own, other))


def _victims(state: State, strikers: Sequence[Unit], first: Unit) -> list[Unit]:
    """Those on whom one roll's kills fall: the first, and the other men against whom it would be the same.

    The odds can carry only one man's wounds, so any other who is wounded is left for later.
    """
    if is_monstrous(state, first):
        return [first]
    contact = _contact(state, strikers, [first])

    def odds_against(foe: Unit) -> tuple[int, list[dict[int, float]]]:
        blows = combat.blows([contact._replace(target=_band(state, [foe]))], terms_of(state))
        return troops_of(state, foe).hits_to_kill, [blow.hit_chances() for blow in blows]

    others = [
        foe
        for foe in _foes(state, strikers[0])
        if foe.id != first.id and not (is_monstrous(state, foe) or body_of(state, foe).wounds)
    ]
    usual = odds_against(first) if others else None
    return [first, *(foe for foe in others if odds_against(foe) == usual)]


def blows_in(state: State, units: Sequence[Unit]) -> list[Blow]:
    contacts, strokes = [], []
    crowds: dict[tuple[object, str], list[Unit]] = defaultdict(list)
    pressing = Counter[str]()
    for unit in (other for other in units if state.foes(other)):
        foes, nature = _foes(state, unit), troops_of(state, unit).creature_traits
        if not nature.fantastic:
            pressing[foes[0].id] += 1
            if pressing[foes[0].id] > combat.crowd_round(_body(state, foes[0])) and is_monstrous(
                state, foes[0]
            ):
                continue
        if _man_to_man(state, unit, foes[0]):
            strokes += _strokes(state, unit, [foe for foe in foes if _man_to_man(state, unit, foe)])
        else:
            troops, men_counted = troops_of(state, unit), gear_of(state, unit).men
            kind = (
                unit.id if nature.fantastic else (troops.melee_class, troops.pole_arms, nature, men_counted)
            )
            crowds[kind, foes[0].id].append(unit)
    for (_, name), men in crowds.items():
        contacts.append(_contact(state, men, _victims(state, men, state.units[name])))
    return sorted([*combat.blows(contacts, terms_of(state)), *strokes], key=lambda blow: blow.late)


def _strokes(state: State, unit: Unit, foes: Sequence[Unit]) -> list[Blow]:
    """A champion shares his blows among the men round him. Each of them strikes at him."""
    nature, own = troops_of(state, unit).creature_traits, fighter_of(state, unit)
    champion = unit if nature.fantastic else foes[0]
    nearest = _foes(state, champion)[0]
    opening = _contact(state, [champion], [nearest])
    leads = champions.strikes_first(
        fighter_of(state, champion), fighter_of(state, nearest), opening.attacking, opening.first_round
    )
    men = [fighter_of(state, foe) for foe in (foes if nature.fantastic else foes[:1])]
    shares = champions.shared_out(own, nature.figures * own.gear.men, men)
    return [
        champions.strokes(_contact(state, [unit], [foe]), own, man, times, leads != nature.fantastic)
        for foe, man, times in zip(foes, men, shares, strict=False)
        if times
    ]


def _title(units: Sequence[Unit]) -> str:
    sides = [
        [unit for unit in units if unit.side is side] for side in dict.fromkeys(unit.side for unit in units)
    ]
    names = (
        words.listed([unit.name for unit in own]) if len(own) < 3 else f"{len(own)} figures" for own in sides
    )
    return " against ".join(names)


def affray_forecast(state: State, units: Sequence[Unit]) -> Forecast:
    blows = blows_in(state, units)
    lines, brief = odds.blow_lines(blows)
    targets = {blow.contact.target.id: blow.contact.target for blow in blows}.values()
    loss_odds = []
    for body in sorted(targets, key=lambda target: not target.nature.fantastic):
        hits = odds.hits_on(body, blows)
        losses = odds.killed_by(body, hits)
        spread = tuple(losses.get(lost, 0.0) for lost in range(body.figures + 1))
        fate = "killed" if body.figures == 1 else "all killed"
        loss_odds.append(LossOdds(body.name, spread, spread[-1], fate, odds.marked_by(body, hits)))
    singly = all(body.figures == 1 for body in targets)
    return Forecast(_title(units), tuple(lines), tuple(loss_odds), brief=tuple(brief), singly=singly)


def fight_affray(play: Play, units: Sequence[Unit]) -> None:
    state, names = play.state, [unit.id for unit in units]

    def clashes(blow: Blow) -> tuple[Point, ...]:
        striker, target = (state.units[body.id].block.centre for body in blow.contact[:2])
        return (between(striker, target),)

    struck = trade_blows(play, blows_in(state, units), clashes)
    fought = (
        replace(engagement, rounds=engagement.rounds + 1, fought=state.clock.turn)
        if engagement.attacker in names
        else engagement
        for engagement in play.state.engagements
    )
    play.change(SetEngagements(tuple(fought)))
    play.put(*(unit.set(counters.FOUGHT, True) for unit in present(play, names)))
    bury(play)
    forget_hits(play, names)
    hooks.have_fought(play, names, struck)


def affray_apart(rules: str, matchup: Matchup) -> Forecast:
    """Away from any table: a first round, with everyone in reach of the other side's first."""
    sides, units = dict(zip(Side, (matchup.attackers, matchup.defenders), strict=True)), {}
    for side, (troop, figures) in sides.items():
        for number in range(figures):
            block = Block(Pose(number, 5 * (side is Side.RED)), 1, 1, troop.base_size)
            name = troop.unit_name + (f" {number + 1}" if figures > 1 else "")
            unit = Unit(f"{side}-{number}", side, name, troop.name, 1, block, group=troop.noun.many)
            units[unit.id] = unit.set(counters.CHARGING, matchup.charge and side is Side.RED)
    pairs = [
        (f"red-{red}", f"blue-{blue}")
        for red in range(MOST_APART)
        for blue in range(MOST_APART)
        if not red * blue
    ]
    fights = tuple(Engagement(*pair) for pair in pairs if set(pair) <= units.keys())
    setup = Setup(
        rules=rules,
        title="",
        terrain=Terrain("", 100, 100),
        troops={troop_type.name: troop_type for troop_type, _ in sides.values()},
        options={**matchup.options},
        armies={},
        turn_limit=1,
    )
    forecast = affray_forecast(State(setup, None, units, engagements=fights), list(units.values()))
    defenders = [other.name for other in units.values() if other.side is Side.BLUE]
    theirs = [
        unit_odds
        for unit_odds in forecast.loss_odds
        if unit_odds.unit in defenders or unit_odds.unit.endswith(units["blue-0"].group)
    ]
    spare = [LossOdds(defenders[0], (1.0,), 0.0, "killed")] if not theirs else []
    return forecast._replace(
        loss_odds=(
            *theirs,
            *spare,
            *(unit_odds for unit_odds in forecast.loss_odds if unit_odds not in theirs),
        )
    )
