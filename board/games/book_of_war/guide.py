"""Book of War's ground and tables, explained for the players."""

from board.engine.guide import Guide, ReferenceTable, moves_in_words
from board.engine.state import State
from board.games.book_of_war.queries import edition_of, weather_of, weather_words
from board.table.terrain import Ground
from rules import words
from rules.book_of_war import modifiers
from rules.book_of_war.abilities import MagicToHit, NoMoraleTest, SilverToHit, Undead
from rules.book_of_war.numbers import ARMOR, FAIR, GOING, HERO_SCORES, NUMBERS, Edition
from rules.book_of_war.troops import ROSTERS, price_of


class BookOfWarGuide(Guide):
    def ground(self, state: State, kind: Ground) -> list[str]:
        going, roster, weather = GOING[kind], ROSTERS[edition_of(state).year], weather_of(state)
        if going.price is None:
            return ["Impassable.", "Blocks sight."] if going.sight == "solid" else ["Impassable."]
        pikes = next(troop for troop in roster if troop.pikes)
        horse = next(troop for troop in roster if troop.mounted)
        on_foot, mounted = (price_of(kind, True, troop, weather) for troop in (pikes, horse))
        inch = "Each inch uphill" if going.uphill_price else "Each inch"
        effects = [f'{inch} costs {on_foot:g}" on foot and {mounted:g}" mounted.']
        if on_foot == mounted == 1:
            effects = ["Full speed."]
        if not going.open:
            kinds = {"horse": horse, "pikes": pikes}
            hampered = [name for name, troop in kinds.items() if modifiers.hampered(troop, False, FAIR)]
            effects.append("Pikes can't strike first.")
            if hampered:
                effects.append(f"{words.listed(hampered).capitalize()} roll half their melee dice.")
        if not going.shooting:
            effects.append("Nobody shoots from inside.")
        if going.sight == "dense":
            effects.append(f"Blocks sight beyond {words.inches(NUMBERS.dense_depth)}.")
        if kind is Ground.HILL:
            effects.append("Hides what lies behind it.")
        return effects

    def pages(self, state: State) -> dict[str, list[ReferenceTable]]:
        edition = edition_of(state)
        fighting = [_to_hit(), _shooting(state, edition), _pikes(edition), _morale(edition)]
        return {
            "Tables": [*fighting, _moving(), _weather(edition)],
            "Monsters and heroes": [_solos(edition), _paralysis(), _monsters(edition)],
        }


def _to_hit() -> ReferenceTable:
    rows = [(name, f"{score}+") for score, name in ARMOR.items()]
    rows += [
        (f"Each full {NUMBERS.health_per_bonus} of the attacker's health", words.signed(1)),
        ("Melee on the rear, or on a solo", words.signed(NUMBERS.rear_bonus)),
    ]
    note = "Each die that reaches the target's armor hits. Hits equal to health remove a figure."
    return ReferenceTable("To hit", ("Armor or modifier", "Die"), rows, note)


def _solos(edition: Edition) -> ReferenceTable:
    rows = [("Its dice", "always hit")]
    if edition.solos_roll:
        rows = [
            (f"With {words.count(attacks, 'attack')} a round", f"hits on {score}+")
            if score > 1
            else (f"With {attacks} or more", "always hits")
            for attacks, score in HERO_SCORES.items()
        ]
    rows += [
        ("Enemy figures that can fight it", f"one, at {words.signed(NUMBERS.rear_bonus)}"),
        ("A missile hit counts on a d6", "up to its base in ¼ inches"),
    ]
    note = "Armor and modifiers make no difference to its dice. It never tests morale, and may join a unit."
    return ReferenceTable("A hero" if edition.solos_roll else "A solo", ("", "Effect"), rows, note)


def _paralysis() -> ReferenceTable:
    rows = [
        ("On troops", "a figure, if a d6 makes half their health"),
        ("On a solo", "kills"),
        (f"Dice at a solo of health {NUMBERS.paralysis_solo_health}", f"×{NUMBERS.paralysis_solo_dice}"),
    ]
    return ReferenceTable("Paralysis", ("A melee hit", "Effect"), rows, "Elves are immune.")


def _monsters(edition: Edition) -> ReferenceTable:
    abilities = NoMoraleTest(), Undead(), SilverToHit(), MagicToHit()
    rows = [(ability.label, ability.about(edition)) for ability in abilities]
    if edition.damage_capped:
        rows.insert(0, ("Damage", "One die deals no more hits than its target's health."))
    note = "Solos, breath, wands and spells need neither silver nor magic weapons."
    return ReferenceTable("Monsters", ("", "Effect"), rows, note)


def _shooting(state: State, edition: Edition) -> ReferenceTable:
    rows = [
        ("Stood still", "all dice"),
        ("Up to half a move", "half dice"),
        ("More than half a move", "no shot"),
        ("Beyond half range", words.signed(NUMBERS.long_range)),
        ("Over a friend", words.signed(NUMBERS.overhead)),
        ("Target is screened", words.signed(NUMBERS.screened)),
        ("Past another enemy", words.signed(NUMBERS.past_enemy)),
    ]
    if state.setup.options.get("extreme_range") == "on":
        rows.insert(
            4, (f"Up to {NUMBERS.extreme_share:g} times the range", words.signed(NUMBERS.extreme_range))
        )
    ranks = f"The front {edition.shooting_ranks} ranks" if edition.shooting_ranks else "All ranks"
    note = f"{ranks} shoot, {NUMBERS.arc:g}° to each side. Nobody shoots into or out of a melee."
    return ReferenceTable("Shooting", ("", "Effect"), rows, note)


def _pikes(edition: Edition) -> ReferenceTable:
    rows = [
        ("Dice, in one rank", f"×{edition.strike_one_rank}"),
        ("Dice, in more ranks", f"×{edition.strike_more_ranks}"),
        ("Damage", f"×{edition.strike_damage}"),
    ]
    bonuses = {"Against foot": edition.strike_at_foot, "Against horse": edition.strike_at_horse}
    rows += [(label, words.signed(bonus)) for label, bonus in bonuses.items() if bonus]
    note = "On open ground, pikes strike at once at an enemy that touches their front."
    return ReferenceTable("Pikes", ("First strike", "Effect"), rows, note)


def _morale(edition: Edition) -> ReferenceTable:
    rows = [("Two dice, plus", "health"), ("After losses, plus", "figures left ÷ figures lost")]
    if edition.alignment_morale:
        rows.append(("Lawful", words.signed(edition.alignment_morale)))
        rows.append(("Chaotic", words.signed(-edition.alignment_morale)))
    if edition.leader_morale:
        rows.append(("With a leader", words.signed(edition.leader_morale)))
    rows.append(("Needed", f"{edition.morale_score}+"))
    note = "A unit that lost figures tests, and routs if it fails. Routers test again to rally."
    return ReferenceTable("Morale", ("", "Roll"), rows, note)


def _moving() -> ReferenceTable:
    rows = [
        ("Face left, right or about", moves_in_words(NUMBERS.facing_share)),
        ("Step sideways or back", f"×{NUMBERS.sidestep_price}"),
        (f"Add or drop a file, up to {NUMBERS.files_per_turn}", words.inches(NUMBERS.file_price)),
    ]
    note = f"A unit can always go {words.inches(NUMBERS.least_move)}, whatever the ground."
    return ReferenceTable("Manoeuvres", ("", "Cost"), rows, note)


def _weather(edition: Edition) -> ReferenceTable:
    rows = [
        (weather.name.capitalize(), weather_words(weather).partition(": ")[2] or "none")
        for weather in edition.weathers
    ]
    note = f"Slow going multiplies the cost of all ground by {NUMBERS.bad_weather_price}."
    return ReferenceTable("Weather", ("", "Effect on all troops"), rows, note)
