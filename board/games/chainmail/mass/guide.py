"""The mass rules' ground and tables, explained for the players."""

from board.engine.guide import Guide, ReferenceTable, moves_in_words
from board.engine.state import State
from board.games.chainmail.guide import heading_of, moving_effects, optional_pages, sight_effects
from board.table.terrain import Ground
from rules import words
from rules.chainmail import fatigue, melee, missiles, morale, post_melee
from rules.chainmail.numbers import GOING, MANEUVERS, NUMBERS
from rules.chainmail.troops import ROSTER, Class

BARRED_TO = {"formed": "Open order only, and no engines or wagons.", "engines": "No engines or wagons."}
TURNS = {"oblique_45": "Turn up to 45°", "face_90": "Turn up to 90°", "about_face_180": "Turn about"}


class MassGuide(Guide):
    def ground(self, state: State, kind: Ground) -> list[str]:
        going = GOING[kind]
        if going.barred_to == "all":
            return ["Impassable.", *sight_effects(kind)]
        effects = moving_effects(kind)
        if going.barred_to:
            effects.append(BARRED_TO[going.barred_to])
        if going.soft_cover:
            effects.append("Cover: bows kill half as many.")
        if going.overhead_cover:
            effects.append("Safe from indirect fire.")
        if going.stops_ball:
            effects.append("Stops a cannon ball.")
        return effects + sight_effects(kind)

    def pages(self, state: State) -> dict[str, list[ReferenceTable]]:
        return {
            "Melee": [_melee(), _melee_modifiers(state), _after_melee()],
            "Shooting": [*map(_archery, missiles.ARMOR_NAMES), _arquebus(), _artillery()],
            "Morale and moving": [_loss_tests(), _charge_tests(), _rallying(), _fatigue(), _manoeuvres()],
            **optional_pages(state),
        }


def _melee() -> ReferenceTable:
    def cell(attacker: Class, defender: Class) -> str:
        entry = melee.TABLE[attacker, defender]
        rate = "each" if entry.per_figures == 1 else f"per {entry.per_figures}"
        return f"{entry.dice} {rate}, {entry.kill_min}+"

    rows = [(f"{own.label.capitalize()} ({own})", *(cell(own, other) for other in Class)) for own in Class]
    note = "The dice for each figure or figures fighting, and the score that kills."
    return ReferenceTable("Melee", ("Attacker", *(f"on {other}" for other in Class)), rows, note)


def _melee_modifiers(state: State) -> ReferenceTable:
    each = f"a {state.setup.options.get('extra_dice', 'figure')}"
    rows = [
        ("Flank or rear", "a class higher, or +1"),
        ("Charging, but not light foot", f"+{words.count(NUMBERS.impetus_dice, 'die', 'dice')} {each}"),
        ("Pole arms of HF or AF", f"+{words.count(NUMBERS.pike_dice, 'die', 'dice')} {each}"),
        ("Horse caught standing", "a class lower"),
        ("Tired", "a class lower"),
    ]
    return ReferenceTable("Modifiers", ("", "Effect"), rows)


def _after_melee() -> ReferenceTable:
    rows = [
        (f"{row.diff_min}+" if row.diff_max is None else f"{row.diff_min}–{row.diff_max}", row.words)
        for row in post_melee.RESULTS
    ]
    note = (
        "Each side adds survivors × morale rating, any lead in survivors, and any lead in kills × a die. "
        f"The gap doubles if both have fewer than {NUMBERS.small_melee} left."
    )
    return ReferenceTable("After each round", ("Gap", "The lower side must"), rows, note)


def _archery(armor: str) -> ReferenceTable:
    lines = [row for row in missiles.TABLE if row.armor == armor]
    high = lines[0].high_from_die
    return ReferenceTable(
        f"Bows on {missiles.ARMOR_NAMES[armor]}",
        ("Firers", f"Die 1–{high - 1}", f"Die {high}–6"),
        [(f"{row.firers_min}–{row.firers_max}", f"{row.kills_low}", f"{row.kills_high}") for row in lines],
        "The kills by each group of firers. Cover halves them.",
    )


def _arquebus() -> ReferenceTable:
    rows = [(f"Within {words.inches(band.range_max)}", f"{band.hit_min}+") for band in missiles.ARQUEBUS]
    rows += [
        ("Half cover", words.signed(NUMBERS.half_cover)),
        ("More cover", words.signed(NUMBERS.more_cover)),
        ("From a rest", words.signed(NUMBERS.rest)),
    ]
    return ReferenceTable("Arquebus", ("", "Kills on"), rows, "A die for each firer, whatever the armor.")


def _artillery() -> ReferenceTable:
    rows = [
        (
            troops.name,
            f"{engine.range_min:g}–{words.inches(engine.range_max)}",
            words.count(engine.turns_per_shot, "turn"),
        )
        for troops in ROSTER
        if (engine := troops.engine)
    ]
    return ReferenceTable("Artillery", ("", "Range", "Fires every"), rows)


def _loss_tests() -> ReferenceTable:
    names = {"Peasants", *(kind.label.title() for kind in Class)}
    rows = [
        (troops.name, f"{troops.morale_rating}", f"1/{troops.loss_divisor} lost", f"{troops.loss_score}+")
        for troops in ROSTER
        if troops.name in names
    ]
    note = "Two dice. A unit that fails is removed, as is one that loses twice as many."
    return ReferenceTable("Loss test", ("", "Rating", "Tests at", "Stays on"), rows, note)


def _charge_tests() -> ReferenceTable:
    horse = Class.LH, Class.MH, Class.HH
    rows = [
        (heading_of(name), *(f"{row[f'vs_{charger}']}+" for charger in horse))
        for name, row in morale.CHARGE_SCORES.items()
    ]
    note = (
        f"Two dice to stand: {words.signed(NUMBERS.charged_in_flank)} in the flank, "
        f"and {words.signed(NUMBERS.charged_in_rear)} in the rear."
    )
    return ReferenceTable("Charged by horse", ("", *(f"by {charger}" for charger in horse)), rows, note)


def _rallying() -> ReferenceTable:
    rows = [("1", f"at once, or 1–{morale.RALLY[1].rally_die_max} if attacked")]
    rows += [
        (f"{flights}", f"{morale.RALLY[flights].rally_die_min}+") for flights in range(2, morale.LAST_FLIGHT)
    ]
    rows.append((f"{morale.LAST_FLIGHT}", "removed"))
    return ReferenceTable("Rallying", ("Flight", "On one die"), rows)


def _manoeuvres() -> ReferenceTable:
    rows = [(TURNS.get(key, heading_of(key)), moves_in_words(moves)) for key, moves in MANEUVERS.items()]
    note = (
        f"Poorly trained troops pay ×{NUMBERS.poorly_trained_price:g}; horse, Swiss and Landsknechte "
        f"×{NUMBERS.well_trained_price:g}. A charge may bend {NUMBERS.charge_bend:g}°."
    )
    return ReferenceTable("Manoeuvres", ("", "Cost"), rows, note)


def _fatigue() -> ReferenceTable:
    rows = [
        (f"{run.moves or run.approach or ''}", "yes" if run.approach else "", f"{run.rounds or ''}")
        for run in fatigue.RUNS
    ]
    note = (
        f"Each of these tires a unit: a class lower in melee, and {words.signed(NUMBERS.tired)} to morale. "
        "A turn with no move or melee rests it."
    )
    return ReferenceTable("Fatigue", ("Turns moving", "A charge", "Rounds of melee"), rows, note)
