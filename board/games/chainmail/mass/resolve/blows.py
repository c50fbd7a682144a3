"""Rolling the blows of a round, and marking what they do."""

from collections.abc import Callable, Sequence

from board.engine.events import Clashed, Put
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail.mass.resolve.losses import hurt
from board.games.chainmail.queries import standing, troops_of, wounds_of
from board.table.geometry import Point
from rules import words
from rules.chainmail.melee import Blow
from rules.fantasy.combat import CombatOptions
from rules.pools import Hits

Struck = list[tuple[Blow, int]]
"""Blows that were struck, each with what its roll gave."""
ALREADY_KILLED = "already killed"


def terms_of(state: State) -> CombatOptions:
    options = state.setup.options
    return CombatOptions(
        options.get("extra_dice") == "unit", options.get("fantasy_order") == "attacker_first"
    )


def driven_by(struck: Sequence[tuple[Blow, int]], name: str) -> str | None:
    """The enemy whose roll on the Fantasy Combat Table drives a unit back."""
    found = (
        blow for blow, result in struck if blow.contested and result == 1 and blow.contact.target.id == name
    )
    return next((blow.contact.striker.id for blow in found), None)


def losses_in_words(state: State, before: Unit, after: Unit, hits: int) -> str:
    killed, most = standing(before) - standing(after), troops_of(state, before).hits_to_kill
    if hits and not standing(before):
        return ALREADY_KILLED
    if most == 1 or not hits:
        return f"{killed or 'none'} killed"
    if killed:
        return "killed!" if before.figures == 1 else f"{killed} killed"
    return f"{wounds_of(state, after)} of the {most} hits that kill"


def _harm_in_turn(state: State, men: Sequence[Unit], hits: int) -> tuple[list[Put], str]:
    """Each man takes the hits that kill him before the next takes any."""
    if hits and not men:
        return [], ALREADY_KILLED
    puts = []
    for man in men:
        if taken := min(hits, troops_of(state, man).hits_to_kill - wounds_of(state, man)):
            puts.append(hurt(state, man, taken))
            hits -= taken
    dead = [put.unit.name for put in puts if not standing(put.unit)]
    wounded = [f", {put.unit.name} wounded" for put in puts if standing(put.unit)]
    return puts, f"{words.listed(dead) or 'none'} killed{''.join(wounded)}"


def _harm(play: Play, blow: Blow, result: int) -> tuple[list[Put], str]:
    hits, contact = blow.hits(result), blow.contact
    if contact.among:
        return _harm_in_turn(play.state, [play[name] for name in contact.among if standing(play[name])], hits)
    target = play[contact.target.id]
    put = hurt(play.state, target, hits)
    if blow.contested:
        return [put], ("no effect", "driven back", "killed!" if target.figures == 1 else "1 killed")[result]
    return [put], losses_in_words(play.state, target, put.unit, hits)


def trade_blows(play: Play, blows: Sequence[Blow], clashes: Callable[[Blow], tuple[Point, ...]]) -> Struck:
    """The dead stay on the table. Late blows come last."""
    struck: Struck = []
    stopped: set[str] | None = None
    for blow in blows:
        contact, side = blow.contact, play[blow.contact.striker.id].side
        if blow.late and stopped is None:
            names = {other.contact.striker.id for other in blows}
            stopped = {name for name in names if not standing(play[name]) or driven_by(struck, name)}
        if blow.late and stopped and contact.striker.id in stopped:
            continue
        if blow.roll or blow.sure:
            result = play.throw(blow.roll) if blow.roll else 0
            puts, outcome = _harm(play, blow, result)
            if result and blow.worth != 1 and blow.roll and isinstance(blow.roll.pools[0], Hits):
                outcome = f"each counts as {blow.worth:g}, so {outcome}"
            headline = blow.heading + ("" if contact.edge == "front" else f" in the {contact.edge}")
            play.tell(side, headline, *puts, outcome=outcome, cues=[Clashed(clashes(blow))])
            struck.append((blow, result))
        else:
            play.tell(side, f"{contact.striker.name} can't hurt {contact.target.name}", outcome=blow.why_none)
    return struck
