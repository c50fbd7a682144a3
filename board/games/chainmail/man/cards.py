"""What a man's card and label say."""

from board.engine.display import Badge, Card
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.man.queries import as_man, is_above, is_stunned, life_left, so_many
from rules import words
from rules.man.tables import MELEE
from rules.pools import Line


def badges(state: State, unit: Unit) -> list[Badge]:
    life = unit.get(counters.LIFE)
    texts = (
        "hit" if not life_left(unit) else (f"{life_left(unit)}/{life}" if life > 1 and unit.hits > 0 else ""),
        "stunned" if is_stunned(state, unit) else "",
        "rallying" if unit.get(counters.RALLYING) >= max(1, state.clock.turn) else "",
    )
    return [Badge(text) for text in texts if text]


def card(state: State, unit: Unit) -> Card:
    man, life = as_man(state.troop(unit)), unit.get(counters.LIFE)
    stats = [
        Line("Move, charge", f"{man.move:g}, {words.inches(man.charge)}"),
        Line("Weapon class", f"{MELEE[man.gear.hand]['class']}" if man.gear.hand else "none"),
        *([Line("Range", words.inches(man.range))] if man.range else []),
        *([Line("Life", f"{life_left(unit)} of {life}")] if life else []),
    ]
    foes = state.foes(unit)
    notes = (
        f"stunned until turn {unit.get(counters.STUNNED) + 1}" if is_stunned(state, unit) else "",
        f"fighting {foes[0].name if len(foes) == 1 else so_many(state, len(foes))}" if foes else "",
        "above" if is_above(state, unit) else "",
        f"moved {words.inches_against(unit.spent, man.move / 2)}" if unit.spent else "",
        "must reload" if unit.get(counters.UNLOADED) else "",
        "charged last turn" if unit.get(counters.BLOWN) else "",
        "leads his horse" if unit.has(counters.LEADS_HORSE) else "",
    )
    return Card(f"One man  ·  {man.melee_class.label}", tuple(stats), tuple(filter(None, notes)))
