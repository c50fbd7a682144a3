"""A stat block as a Chainmail creature, for either scale. All of this is our ruling."""

from collections.abc import Mapping
from functools import partial

from msgspec import Struct

from rules import words
from rules.chainmail.troops import POINTS, Class
from rules.conversion.defaults import armor_class_of, is_fighter, usual_move
from rules.conversion.numbers import MISSILES, NUMBERS, PACKAGE
from rules.conversion.stat_block import StatBlock
from rules.conversion.worksheet import RuleSource, Worksheet
from rules.fantasy.creatures import CREATURES, LINES, MOST_FIGURES, MOST_HITS, MOST_INCHES, ROWS
from rules.grammar import singular_of
from rules.tables import read_rows, read_table

RULING = RuleSource.RULING


class ClassBand(Struct, frozen=True):
    """The descending armor classes that make one of Chainmail's classes."""

    troop_class: Class
    horse: bool
    least_class: int
    line: str


BANDS = read_table(PACKAGE, "chainmail-classes.csv", ClassBand)
ABILITIES = {row["special"]: row["ability"] for row in read_rows(PACKAGE, "chainmail-abilities.csv")}
ALIGNMENTS = {"lawful": "law", "neutral": "neutral", "chaotic": "chaos"}
ROW_MODELS = {
    "hero": "Hero",
    "super_hero": "Super Hero",
    "dragon": "Dragon",
    "wraith": "Wraith",
    "roc": "Roc",
    "giant": "Giant",
    "ogre": "Ogres",
}
"""The book's creature from which each row takes its size, its morale and its saves."""
BY_NAME = {
    singular_of(name.lower()): row["name"]
    for row in ROWS
    for name in (*row.get("aliases", "").split(";"), row["name"])
    if name and row["name"] != "Tree"
} | {"troll": "True Troll"}
"""The book calls ogres trolls, but D&D's troll is its true troll."""
IMMUNITIES = ("silver-to-hit", "magic-to-hit")
NATURAL_WEAPONS = ("bite", "claw", "gore", "horn", "sting", "hoof", "hoove", "talon", "tail", "beak", "touch")


def convert(block: StatBlock) -> Worksheet:
    """Raises Unconvertible."""
    sheet = Worksheet.of(block)
    if block.is_wizard:
        _as_listed(sheet, "Mounted Wizard" if block.mount else "Wizard", f"From level {NUMBERS.wizard_level}")
    elif not (block.calling or block.mount) and (listed := BY_NAME.get(singular_of(block.name.lower()))):
        _as_listed(sheet, listed, "The book lists this creature, so")
    else:
        _by_rule(sheet)
    if block.cost:
        sheet.put("points", block.cost, RULING, "As the block gives it.")
    return sheet


def follow_changes(sheet: Worksheet, changed: Mapping[str, str]) -> None:
    """Brings into line the cells of a full row that depend on those that a player has changed.

    `changed` has those cells as they were.
    """
    cells = sheet.cells
    if "defend_as" in changed:
        cells["line"] = next(band.line for band in BANDS if band.troop_class == cells["defend_as"])
    if "hits_to_kill" in changed and "hit_rule" not in changed and cells["hit_rule"] == "normal":
        _put(sheet, "hit_rule", "cumulative", "It takes more than one hit, and they add up.")
        cells["kit"] = "no"
    if "hit_rule" in changed:
        if "immune" in (changed["hit_rule"], cells["hit_rule"]):
            cells["normal_missiles"] = "no" if cells["hit_rule"] == "immune" else "yes"
        if cells["hit_rule"] in ("cumulative", "immune"):
            cells["kit"] = "no"
    if "charge" not in changed and float(cells["charge"]) < float(cells["move"]):
        _put(sheet, "charge", cells["move"], "At least its move.")
    if not float(cells["fly"]):
        cells["abilities"] = "; ".join(
            ability for ability in cells["abilities"].split("; ") if ability != "fly"
        )
    if {"figures", "defend_as", "row", "range"} & set(changed) and not sheet.block.cost and sheet.reasons:
        _points(sheet, Class(cells["defend_as"]), int(cells["figures"]), cells["row"])
        if float(cells["range"]):
            _price_bow(sheet)


def _as_listed(sheet: Worksheet, name: str, cause: str) -> None:
    """With the book's own line, whatever the block's numbers."""
    troop, block = CREATURES[name], sheet.block
    traits = troop.creature_traits
    sheet.cells["like"] = name
    for column, value in {
        "defend_as": troop.melee_class.value,
        "attack_as": traits.attack_as,
        "figures": traits.figures,
        "hits_to_kill": traits.hits_to_kill,
        "hit_rule": traits.hit_rule,
        "row": traits.row,
        "move": troop.move,
        "charge": troop.charge,
        "fly": traits.fly,
        "range": troop.range,
        "morale": troop.morale_rating,
        "base": traits.base,
        "alone": "yes" if traits.alone else "no",
        "alignment": traits.alignment,
        "abilities": "; ".join(ability for ability in traits.abilities if ability != "conjured"),
        "points": troop.cost,
    }.items():
        sheet.put(column, value, RULING, f"The line of the book's {name}.")
    if held := sheet.cells["abilities"].replace("_", " ").replace(";", ","):
        _put(sheet, "abilities", sheet.cells["abilities"], f"As the book's {name}: {held}.")
    sheet.assumed.append(f"{cause[0].lower()}{cause[1:]} it has the line of {name}, not the block's numbers")
    if not troop.cost:
        _points(sheet, Class(traits.attack_as), traits.figures, traits.row)
    for special in block.specials:
        kept = ABILITIES.get(f"{special.kind} {special.term}".strip(), special.kind).split()[:1]
        is_immune = special.kind in IMMUNITIES and traits.hit_rule == "immune"
        if not (special.kind in ("dragon", "leather", "flight") or is_immune or any(map(traits.has, kept))):
            sheet.leave_out(special.text)


def _by_rule(sheet: Worksheet) -> None:
    block, put = sheet.block, partial(_put, sheet)
    mover, men = block.mount or block, block.hit_dice
    is_lord = is_fighter(block) and men >= NUMBERS.solo_character_2023
    armor_class = armor_class_of(sheet, block, is_lord)
    move = usual_move(sheet, armor_class, is_lord) if mover.move is None else mover.move
    horse = bool(block.mount) or (not block.calling and move >= NUMBERS.horse_move)
    bands = [band for band in BANDS if band.horse == horse]
    band = next((band for band in bands if armor_class >= band.least_class), bands[-1])
    own_class = band.troop_class
    pace = "a rider" if block.mount else "a fast beast" if horse else "foot"
    put("defend_as", own_class.value, f"Armor class {armor_class}, for {pace}, is {own_class.label}.")
    if own_class is Class.LF and men >= NUMBERS.heavy_blow_dice:
        put(
            "attack_as",
            Class.HF.value,
            f"Light foot of {NUMBERS.heavy_blow_dice} dice or more strike as heavy.",
        )
    else:
        put("attack_as", own_class.value, "It strikes as it is struck.")
    put("figures", men, f"It fights as a man for each level or hit die: {block.rank}.")
    _hits(sheet)
    row = _row(sheet, flies=bool(mover.flight))
    put("move", move, "The mount's move, in the same inches." if block.mount else "The same inches.")
    more = NUMBERS.horse_charge if horse else NUMBERS.foot_charge
    put("charge", move + more, f"{words.inches(more)} more, for {'horse' if horse else 'foot'}.")
    put("fly", mover.flight, "The same inches." if mover.flight else "It does not fly.")
    put("alignment", ALIGNMENTS[block.alignment], "As the block says. Good is Law, and evil Chaos.")
    _model(sheet, band, row)
    if horse:
        sheet.add_ability("mounted", RULING, "it moves and charges as horse")
    _specials(sheet, row)
    _points(sheet, own_class, min(men, MOST_FIGURES), row)
    _missiles(sheet)
    sheet.limit("figures", 1, MOST_FIGURES)
    sheet.limit("hits_to_kill", 1, MOST_HITS)
    for column in "move", "charge", "fly":
        sheet.limit(column, 0, MOST_INCHES)


def _put(sheet: Worksheet, column: str, value: float | str, text: str) -> None:
    sheet.put(column, value, RULING, text)


def _hits(sheet: Worksheet) -> None:
    block = sheet.block
    _put(sheet, "hits_to_kill", block.hit_dice, "As many as the men that it fights as.")
    if any(map(block.special, IMMUNITIES)):
        _put(sheet, "hit_rule", "immune", "What needs silver or magic to hit is immune to normal weapons.")
        sheet.cells["normal_missiles"] = "no"
    elif block.hit_dice == 1:
        _put(sheet, "hit_rule", "normal", "One hit kills one figure.")
    elif block.calling:
        _put(sheet, "hit_rule", "simultaneous", "A character must take the hits all at once.")
    else:
        _put(sheet, "hit_rule", "cumulative", "A monster's hits add up.")


def _row(sheet: Worksheet, flies: bool) -> str:
    """On the Fantasy Combat Table."""
    block, great = sheet.block, NUMBERS.great_row_dice
    if block.hit_dice < NUMBERS.row_dice:
        row, text = "", f"Under {NUMBERS.row_dice} hit dice it has no row."
    elif block.calling:
        row = "super_hero" if block.hit_dice >= great else "hero"
        text = f"A character is a hero, or from level {great} a super hero."
    elif flies and block.special("breath"):
        row, text = "dragon", "It flies and breathes."
    elif block.special("undead"):
        row, text = "wraith", "It is undead."
    elif flies:
        row, text = "roc", "It flies."
    else:
        row = "giant" if block.hit_dice >= great else "ogre"
        text = f"Any other monster is an ogre, or from {great} hit dice a giant."
    _put(sheet, "row", row, text)
    return row


def _model(sheet: Worksheet, band: ClassBand, row: str) -> None:
    """What the block can't say comes from the book's troops of its class, or its creature of that row."""
    block, cells = sheet.block, sheet.cells
    cells["line"] = band.line
    if not row:
        for column, value in ("morale", f"{LINES[band.line].morale_rating}"), ("base", "1"), ("alone", "no"):
            _put(sheet, column, value, f"As the book's {band.line}.")
        armed = not any(word in attack.name for attack in block.attacks for word in NATURAL_WEAPONS)
        is_beast = band.horse and not block.mount
        cells["kit"] = "yes" if cells["hit_rule"] == "normal" and armed and not is_beast else "no"
        return
    model = CREATURES[ROW_MODELS[row]]
    traits = model.creature_traits
    cells |= {"saves_as": traits.saves_as, "large": "yes" if traits.large else "no"}
    _put(sheet, "morale", model.morale_rating, f"As the book's {model.name}.")
    _put(sheet, "base", traits.base, f"As the book's {model.name}.")
    _put(sheet, "alone", "yes" if traits.alone else "no", f"As the book's {model.name}.")
    if block.calling:
        cells |= {"kit": "yes", "kin": traits.kin, "arms": "magic"}
        for ability in traits.abilities:
            sheet.add_ability(ability, RULING, f"as the book's {model.name.lower()}")


def _specials(sheet: Worksheet, row: str) -> None:
    block = sheet.block
    for special in block.specials:
        ability = ABILITIES.get(f"{special.kind} {special.term}".strip())
        if ability and special is block.special(special.kind):
            if special.kind == "detection" and special.amount:
                ability = f"detect {min(special.amount, MOST_INCHES)}"
            if special.kind == "breath" and not row:
                sheet.leave_out(special.text)
            else:
                sheet.add_ability(ability, RULING, f'from "{special.text}"')
        elif special.kind not in (*IMMUNITIES, "dragon", "leather", "flight", "missile", "elf"):
            sheet.leave_out(special.text)
    for special in block.mount.specials if block.mount else ():
        if special.kind not in ("dragon", "leather", "flight"):
            sheet.leave_out(f"the mount's {special.text}")
    if mount := block.fighting_mount:
        sheet.leave_out(f"the hit dice and attacks of {mount.name}")


def _points(sheet: Worksheet, own_class: Class, men: int, row: str) -> None:
    each = POINTS[own_class.label.replace(" ", "_")]
    text = f"{words.count(men, 'man', 'men')} at the {each:g} of {own_class.label}"
    if row:
        _put(sheet, "points", men * each * NUMBERS.row_price, f"{text}, doubled for its row.")
    else:
        _put(sheet, "points", men * each, f"{text}.")


def _missiles(sheet: Worksheet) -> None:
    block = sheet.block
    _put(sheet, "range", 0, "It has no bow.")
    for special in (special for special in block.specials if special.kind == "missile"):
        missile = MISSILES[special.term]
        if special is not block.special("missile") or (special.term == "rocks" and not sheet.cells["row"]):
            sheet.leave_out(special.text)
        elif special.term == "rocks":
            sheet.add_ability(f"rocks {missile.range:g}", RULING, "it throws as the book's giant does")
        else:
            _put(
                sheet, "range", missile.range, f"The inches for its {missile.weapon}, which shoots as a bow."
            )
            _price_bow(sheet)


def _price_bow(sheet: Worksheet) -> None:
    sheet.cells["points"] = f"{float(sheet.cells['points']) + POINTS['bow']:g}"
    sheet.explain("points", RULING, f"A bow adds the usual {POINTS['bow']:g}.")
