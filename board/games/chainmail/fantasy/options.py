"""The supplement's options. The first choice of each is the default."""

from board.engine.referee import Option
from board.engine.state import State

LIGHT = Option("light", "Light", {"day": "Day", "dim": "Dim", "night": "Night"})
GROUP = "Fantasy"
OPTIONS = tuple(
    Option(key, label, choices, GROUP)
    for key, label, choices in (
        ("alignment", "Alignment", {"enforced": "Law and Chaos can't mix", "free": "Any may serve together"}),
        ("hero_hits", "Hits on heroes", {"simultaneous": "All at once", "cumulative": "Add up (house rule)"}),
        ("super_hero_bonus", "Super hero adds", {"1": "1 to his unit", "2": "2 to his unit"}),
        (
            "fantasy_order",
            "Fantasy combat",
            {"simultaneous": "Both at once", "attacker_first": "Attacker first"},
        ),
        ("light_penalty", "Shunning light", {"capped": "A 6 still kills", "strict": "Strictly −1"}),
        ("dragon_pride", "Dragon's pride", {"on": "On", "off": "Off"}),
        ("wizard_aim", "Wizard's aim", {"called": "Call the distance", "measured": "Measure it"}),
        ("spell_use", "Spells", {"repertoire": "His own, at will", "castings": "Any, so many times"}),
        (
            "spell_complexity",
            "Complexity",
            {"roll": "Roll to cast", "off": "Always works", "cap": "Capped by grade"},
        ),
        ("counter_spell", "Counter-spells", {"book": "By the book", "duel": "Duel (house rule)"}),
        ("phantasm", "Phantasms", {"harmless": "Harmless", "fights": "Fight as if real"}),
    )
)
MAGIC_SWORD_MAN = Option(
    "magic_sword_man", "Magic sword", {"plus": "Adds its bonus", "third_die": "A third die"}, GROUP
)
DEFAULTS = {other.key: next(iter(other.choices)) for other in OPTIONS}


def option(state: State, key: str) -> str:
    return state.setup.options.get(key, DEFAULTS[key])
