"""Melee at 1:1: each pair's round, and what it leaves behind."""

from collections.abc import Sequence

from msgspec.structs import replace

from board.engine.assault.crews import ridden_by
from board.engine.events import Clashed, SetEngagements
from board.engine.play import Play
from board.engine.state import Engagement, State, Unit
from board.games.chainmail import counters
from board.games.chainmail.man.measure.pairing import (
    duel_of,
    ends_of,
    helpers_on,
    other_end,
)
from board.games.chainmail.man.queries import (
    duel_options,
    field_of,
    fighter_of,
    in_reach,
    is_stunned,
    off_the_nose,
    quarter_of,
)
from board.games.chainmail.man.resolve.melee_choices import choose, pick_opponents
from board.games.chainmail.man.resolve.monster_melee import (
    affray_forecast,
    affray_of,
)
from board.games.chainmail.man.resolve.wounds import befall
from board.games.chainmail.siege.ladder_fights import after_blows, over_the_wall
from board.table.geometry import bearing, between
from board.table.walk import turned_to
from rules import words
from rules.forecast import Forecast
from rules.man import odds
from rules.man.first_blow import Bout, first_blow
from rules.man.melee import Fight, Helper, fight_round

MOST_NAMED = 3
"""Of one side, in a headline. Each blow names its striker."""
MOST_ROUNDS = 50
"""In one turn, for two men who fight until it is decided but cannot hurt each other."""


def fight_of(state: State, duel: Engagement) -> Fight:
    """With no choice yet made."""
    options, pair = duel_options(state.setup.options), [state.units[name] for name in ends_of(duel)]
    last, won = duel.get(counters.FIRST), state.get(counters.FIRST_BLOW)
    bout = Bout(
        men=(fighter_of(state, pair[0]), fighter_of(state, pair[1])),
        round=duel.rounds + 1,
        quarters=(quarter_of(*pair), quarter_of(*pair[::-1])),
        charged=duel.get(counters.CHARGED),
        surprised=duel.get(counters.SURPRISED),
        last_first=int(last == duel.defender),
        longer_keeps_first=options.longer_keeps_first,
    )
    helpers = tuple(
        Helper(fighter_of(state, helper), against, _is_behind(state, helper, lone), edge.rounds + 1)
        for against, lone in enumerate(pair)
        for edge in helpers_on(state, lone.id)
        for helper in [state.units[other_end(edge, lone.id)]]
    )
    first = int(pair[1].side == won.label) if won and won.amount == state.clock.turn != duel.fought else None
    return Fight(over_the_wall(state, bout), helpers, options.system, options.any_saved_breaks, first)


def _is_behind(state: State, helper: Unit, lone: Unit) -> bool:
    return quarter_of(helper, lone) == "rear" and not (ridden_by(state, helper) or ridden_by(state, lone))


def forecast_of(state: State, duel: Engagement) -> Forecast:
    return odds.fight_forecast(odds.as_usual(fight_of(state, duel)))


def outlook_for(state: State, name: str) -> Forecast | None:
    """The round that a figure has waiting, once all are paired off."""
    if affray := affray_of(state, name):
        return affray_forecast(state, affray)
    return forecast_of(state, duel) if (duel := duel_of(state, name)) else None


def _named(men: Sequence[Unit]) -> str:
    if len(men) > MOST_NAMED:
        return f"{men[0].name} (and {len(men) - 1} more)"
    return words.listed([man.name for man in men])


def _one_round(play: Play, duel: Engagement) -> Engagement | None:
    """Returns the duel as it then stands, if both men live."""
    fight = choose(play, fight_of(play.state, duel))
    men = [play[fighter.id] for fighter in fight.men]
    edges = [duel, *(edge for name in ends_of(duel) for edge in helpers_on(play.state, name))]
    before, fates = play.state, play.run(fight_round(fight))
    sides = [_named([other for other in men if other.side is man.side]) for man in men[:2]]
    parries = "".join(
        f". {man.name} parries in place of a blow"
        for man, parry in zip(men, fight.parries, strict=False)
        if parry
    )
    clashes = tuple(
        between(man.block.centre, men[fight.target_of(at)].block.centre)
        for at, man in enumerate(men)
        if at != 1
    )
    befall(
        play,
        men[0].side,
        " against ".join(sides),
        zip(men, fates, strict=True),
        [Clashed(clashes)],
        odds.opening(fight) + parries,
    )
    done = {edge: replace(edge, rounds=edge.rounds + 1, fought=play.state.clock.turn) for edge in edges}
    done[duel] = done[duel].set(counters.FIRST, men[first_blow(fight.bout)[0]].id)
    if fight.bout.round == 1 and fight.bout.quarters[0] == "rear":
        done[duel] = done[duel].set(counters.SURPRISED, True)
    play.change(
        SetEngagements(tuple(done.get(engagement, engagement) for engagement in play.state.engagements))
    )
    for at, man in enumerate(men):
        if man.id in play.state.units:
            play.put(
                _turned(play.state, play[man.id], men[fight.target_of(at)])
                .set(counters.FOUGHT, True)
                .without(counters.SLOW)
            )
    after_blows(play, before, [man.id for man in men])
    return done[duel] if done[duel] in play.state.engagements else None


def _turned(state: State, unit: Unit, opponent: Unit) -> Unit:
    """A man with no enemy in front of him turns to his opponent, or to the nearest if he has killed him."""
    enemies = in_reach(state, unit)
    if (
        not enemies
        or ridden_by(state, unit)
        or is_stunned(state, unit)
        or any(abs(off_the_nose(unit, foe)) <= 45 for foe in state.foes(unit))
    ):
        return unit
    enemy = state.units.get(opponent.id, enemies[0])
    return unit.on(
        turned_to(field_of(state, unit), unit.block, bearing(unit.block.centre, enemy.block.centre))
    )


def fight_duel(play: Play, duel: Engagement) -> None:
    going: Engagement | None = pick_opponents(play, duel)
    for _ in range(MOST_ROUNDS if play.state.setup.options["man_rounds_per_turn"] == "until_decided" else 1):
        going = going and _one_round(play, going)
