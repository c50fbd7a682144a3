"""The 1:1 rules' ground and tables, explained for the players."""

from board.engine.guide import Guide, ReferenceTable
from board.engine.state import State
from board.games.chainmail.guide import heading_of, moving_effects, optional_pages, sight_effects
from board.games.chainmail.man.queries import BARRED, PLANKING, system_of
from board.table.terrain import Ground
from rules import words
from rules.chainmail.numbers import GOING
from rules.man.strokes import System
from rules.man.tables import BLOWS, CALLINGS, MELEE, MISSILE, NUMBERS, SUITS, WEAPONS

ARMOURS = {
    "none": "None",
    "leather": "Leather",
    "shield": "Shield",
    "leather_shield": "Leather, shield",
    "chain": "Chain",
    "chain_shield": "Chain, shield",
    "plate": "Plate",
    "plate_shield": "Plate, shield",
    "horse": "Horse",
    "horse_barded": "Barded",
}


class ManGuide(Guide):
    def ground(self, state: State, kind: Ground) -> list[str]:
        if kind is Ground.WALL:
            return [
                "Stops movement, sight and melee.",
                f"A man within {words.inches(NUMBERS.over_wall)} of its far side shoots over it, "
                f"and is shot at with {words.signed(NUMBERS.hard_cover)}.",
            ]
        if kind in BARRED:
            return ["Impassable.", *sight_effects(kind)]
        effects = moving_effects(kind)
        if GOING[kind].soft_cover:
            effects.append(f"Cover: {words.signed(NUMBERS.soft_cover)} to shoot at a man here.")
        if kind in PLANKING:
            effects.append("A man here is above those who are not.")
        return effects + sight_effects(kind)

    def pages(self, state: State) -> dict[str, list[ReferenceTable]]:
        if system_of(state) is System.D20:
            return {"Fighting": [_d20()], **optional_pages(state)}
        if system_of(state) is System.CLASS_DICE:
            return {"Fighting": [_class_dice()], **optional_pages(state)}
        return {
            "Melee": [_melee(), _melee_modifiers(), _blows(), _levels()],
            "Shooting": [_shooting(), _shooting_modifiers()],
            **optional_pages(state),
        }


def _melee() -> ReferenceTable:
    rows = [
        (WEAPONS[weapon].name.capitalize(), f"{row['class']}", *(f"{row[armour]}" for armour in ARMOURS))
        for weapon, row in MELEE.items()
    ]
    note = f"Two dice of this or more kill. Men fight within {words.inches(NUMBERS.melee_range)}."
    return ReferenceTable("Melee", ("Weapon", "Class", *ARMOURS.values()), rows, note)


def _modifiers(bonuses: dict[str, int]) -> ReferenceTable:
    rows = [(label, words.signed(bonus)) for label, bonus in bonuses.items()]
    return ReferenceTable("Modifiers", ("", "To the dice"), rows)


def _melee_modifiers() -> ReferenceTable:
    bonuses = {
        "From the rear": NUMBERS.rear,
        "Rider on a footman, first round": NUMBERS.rider_first_round,
        "Rider on a footman, later": NUMBERS.rider_later,
        "Footman on a rider": NUMBERS.at_rider,
        "Leader": NUMBERS.leader,
        "Berserker": NUMBERS.berserker,
    }
    return _modifiers(bonuses)


def _blows() -> ReferenceTable:
    rows = []
    for row in BLOWS:
        gap = (
            f"{words.signed(row.least_gap)} or more"
            if row.parry
            else f"under {words.signed(BLOWS[1].least_gap)}"
        )
        parry = words.signed(row.parry) if row.parry else "can't parry"
        rows.append((gap, f"{row.blows}", f"{parry}, and may break" if row.breaks else parry))
    note = "The gap is the enemy's weapon class less his own. A parry costs one blow."
    return ReferenceTable("Blows and parries", ("Gap", "Blows", "A parry gives the enemy"), rows, note)


def _levels() -> ReferenceTable:
    rows = [
        (row.calling.capitalize(), f"{row.men} in {row.in_levels}" if row.in_levels > 1 else "all")
        for row in CALLINGS.values()
    ]
    note = "Rounded up. For each he rolls every blow once, and takes one kill to slay."
    return ReferenceTable("Levels", ("Class", "Levels that count"), rows, note)


def _shooting_modifiers() -> ReferenceTable:
    bonuses = {
        "Soft cover": NUMBERS.soft_cover,
        "Behind a wall": NUMBERS.hard_cover,
        "Over other men": NUMBERS.indirect,
        "Leader": NUMBERS.leader,
    }
    return _modifiers(bonuses)


def _shooting() -> ReferenceTable:
    rows = []
    for weapon in dict.fromkeys(row["weapon"] for row in MISSILE):
        bands = [row for row in MISSILE if row["weapon"] == weapon]
        cells = (" / ".join(band[column] for band in bands) for column in ("up_to_inches", *ARMOURS))
        rows.append((heading_of(weapon), *cells))
    note = "At short, medium and long range, two dice of this or more kill. A dash can't."
    return ReferenceTable("Shooting", ("Weapon", "Inches", *ARMOURS.values()), rows, note)


def _d20() -> ReferenceTable:
    rows = []
    for suit in SUITS.values():
        need = NUMBERS.d20_base - suit.armor_class
        rows.append((heading_of(suit.suit), f"{need}+", f"{need + NUMBERS.d20_shield}+"))
    note = "A d20 for each attack. A hit takes a die of hit points."
    return ReferenceTable("To hit", ("Armor", "No shield", "Shield"), rows, note)


def _class_dice() -> ReferenceTable:
    rows = [(heading_of(suit.suit), f"{suit.wounded_on} or less") for suit in SUITS.values()]
    note = "Each man rolls the die of his class for each of his levels. A shield alone counts as leather."
    return ReferenceTable("To wound", ("Armor", "Die"), rows, note)
