"""What all of a magic-user's deeds share: what he knows, and his one act of the turn."""

from board.engine.play import Play
from board.engine.setting_up import roll_off
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.fantasy.abilities.invisibility import act_openly
from board.games.chainmail.fantasy.options import option
from board.games.chainmail.fantasy.queries import creature_traits_of
from board.games.chainmail.fantasy.spells.in_force import kept_by, let_go, spell_of
from board.games.chainmail.powers import why_busy
from board.table.sides import Side
from rules.fantasy.tables import GRADES, SPELLS, SpellRow


def why_no_magic(state: State, unit: Unit) -> str:
    shifted = any(
        effect.kind == "polymorph" and unit.id in effect.targets and not effect.pending
        for effect in state.effects
    )
    return why_busy(state, unit) or ("He works no magic in another shape." if shifted else "")


def held_worth(state: State, unit: Unit) -> float:
    """To a bot, what he would give up by doing anything else."""
    return sum(spell_of(state, effect.kind).upkeep_worth for effect in kept_by(state, unit))


def spend_magic(play: Play, unit: Unit) -> None:
    """His one deed of the turn shows where he is, and ends whatever he was keeping up."""
    act_openly(play, unit)
    for effect in kept_by(play.state, unit):
        let_go(play, effect, f"{unit.name} has turned to other magic")


def spells_of(state: State, unit: Unit) -> list[SpellRow]:
    nature = creature_traits_of(state, unit)
    every = [key for key in SPELLS if key != "moving_terrain" or not GRADES[nature.grade].penalty]
    keys = every if option(state, "spell_use") == "castings" else nature.spells
    return [SPELLS[key] for key in keys if key not in unit.get(counters.SPENT)]


def roll_for_stronger_magic(play: Play) -> None:
    """Once, as soon as both sides have a magic-user of one grade."""
    red, blue = (
        {creature_traits_of(play.state, unit).grade for unit in play.state.army(side)} for side in Side
    )
    if any(red & blue) and not play.state.has(counters.STRONGER):
        side = roll_off(play, "the stronger magic")
        outcome = f"{side.label}'s are the stronger"
        units = play.state.units.values()
        if any(unit.hidden and creature_traits_of(play.state, unit).grade for unit in units):
            play.tell(None, "")  # left out of the log, where it would tell of a hidden magic-user
        else:
            play.tell(side, "Magic-users of equal grade try their strength", outcome=outcome)
        play.set(counters.STRONGER, side)
