"""A man's kit explained, for someone choosing an army."""

from board.games.chainmail.mass.troop_help import shooting
from rules import words
from rules.man.men import Gear, Man, armour_name
from rules.man.tables import MELEE
from rules.pools import Line

SHOWN = ("none", "leather_shield", "chain_shield", "plate_shield")
CLASS = "A higher class of weapon is longer, and tends to strike first. A lower strikes oftener."
TRAITS = {
    "leader": "Leader: +1 to his blows and shots, and to the morale of the men with him.",
    "berserker": "Berserker: +2 to his blows, counts as in leather and shield, and never parries or flees.",
    "garrison": "Garrison: he never checks morale.",
    "mounted": "Mounted: from the second round his horse strikes at footmen too.",
}


def about_level(gear: Gear) -> str:
    return (
        f"Level {gear.level} {gear.calling}: by the book's table he counts as {gear.men} men. "
        f"He rolls each blow {gear.men} times, and it takes {gear.men} kills to slay him."
    )


def about(man: Man) -> list[Line]:
    gear, weapon = man.gear, MELEE.get(man.gear.hand)
    lines = [
        Line("Points", f"{man.cost:g}"),
        Line("Counts as", man.melee_class.label),
        Line("Move, charge", f"{man.move:g}, {words.inches(man.charge)}"),
        *([Line("Range", words.inches(man.range))] if man.range else []),
    ]
    if weapon:
        lines.append(Line("Weapon class", f"{weapon['class']}"))
        lines += [Line(f"Kills {armour_name(armour)}", f"{weapon[armour]}+ on 2 dice") for armour in SHOWN]
    notes = ([CLASS] if weapon else []) + ([shooting(man.missile)] if man.missile else [])
    notes += [text for trait, text in TRAITS.items() if getattr(gear, trait)]
    if gear.men > 1:
        notes.append(about_level(gear))
    return lines + [Line(note) for note in notes]
