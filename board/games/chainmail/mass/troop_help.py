"""A historical troop type explained, for someone choosing an army."""

from rules import words
from rules.chainmail.troops import ChainmailTroop, Engine, Missile
from rules.pools import Line

HISTORICAL = "With historical characteristics, "
TRAITS = {
    "poorly trained": "Poorly trained: turns and changes of formation cost double.",
    "swiss": "In close order they fight as heavy foot, and better in a deep attack. Their charge tests any "
    "other troops, and their square is a hedgehog that only pole arms can hurt.",
    "split-move": "Split-move: they may move, shoot, and move again.",
    "wagon": "Wagons only move. They never strike, and are struck as light foot.",
    "peasants": f"{HISTORICAL}they must pass a test to close with an enemy.",
    "knights": f"{HISTORICAL}they are apt to charge any enemy in reach, unbidden.",
    "religious": f"{HISTORICAL}they always obey, are steadier, and never surrender.",
    "mercenary": f"Half price. {HISTORICAL}they may stand idle, desert or change sides.",
    "flemish": f"{HISTORICAL}they are steadier near friendly horse.",
    "scots": f"{HISTORICAL}they may form a hedgehog.",
}
POLE_ARMS = "Pole arms: a die more in melee. In close order and two ranks, little can hurt their front."
SHARES = {2: "half", 3: "a third", 4: "a quarter"}


def about(troops: ChainmailTroop) -> list[Line]:
    lines = [
        Line("Points", f"{troops.price(troops.crew or 1):g}"),
        Line("Fights as", troops.melee_class.label),
        Line("Move", words.inches(troops.move)),
        *(
            [Line("Charge", words.inches(troops.charge))]
            if bool(troops.charge) and not troops.wheeled
            else []
        ),
        *([Line("Range", words.inches(troops.range))] if troops.range else []),
        Line("Armor against missiles", troops.missile_armor),
        Line("Morale rating", f"{troops.morale_rating}"),
    ]
    share = SHARES.get(troops.loss_divisor, f"1 in {troops.loss_divisor}")
    notes = [f"On losing {share}, they need {troops.loss_score} on two dice to stay on the field."]
    notes += [shooting(troops.missile)] if troops.missile else []
    notes += [_firing(troops.engine, troops.crew)] if troops.engine else []
    notes += ([POLE_ARMS] if troops.pole_arms else []) + [
        text for trait, text in TRAITS.items() if troops.has(trait)
    ]
    return lines + [Line(note) for note in notes]


def shooting(missile: Missile) -> str:
    if missile.kind == "thrown":
        return "Thrown weapons: one volley a turn, which may be at a charge just before it lands."
    rate = "fire and reload in alternate turns" if missile.reloads else "one shot a turn"
    rate = f"{missile.shots_standing} shots a turn when standing" if missile.shots_standing > 1 else rate
    return f"Missiles: {rate}" + (f", at {words.signed(missile.bonus)}" if missile.bonus else "") + "."


def _firing(engine: Engine, crew: int) -> str:
    reach = (f"{engine.range_min:g} to " if engine.range_min else "") + words.inches(engine.range_max)
    harm = "Its ball kills along its path" if engine.rod_width else "Its stone kills all under its burst"
    return (
        f"Artillery: range {reach}, firing every {words.count(engine.turns_per_shot, 'turn')} "
        f"with its crew of {crew}. {harm}."
    )
