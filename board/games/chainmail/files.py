"""What the file readers need from Chainmail, at either scale."""

from board.engine.state import Effect, State
from board.files.game_files import UNKNOWN_SPELL, GameFiles, are_table_inches
from board.games.chainmail.fantasy.creature_file import CreatureSchema
from board.games.chainmail.queries import as_troops
from board.games.chainmail.referee import ChainmailReferee
from rules.chainmail import troops as chainmail
from rules.fantasy.abilities import GLOSSARY
from rules.fantasy.creatures import fits
from rules.fantasy.tables import COMBAT, GRADES, SAVES, SPELLS
from rules.fantasy.traits import CreatureTraits
from rules.profiles import Profile

MOST_BLOWS = 100
CHARGE_ROWS = {troop.charge_row for troop in chainmail.ROSTER}


class ChainmailFiles(GameFiles):
    def troop_schema(self) -> CreatureSchema:
        assert isinstance(self.referee, ChainmailReferee)
        return CreatureSchema(self.referee.scale.sized)

    def is_playable(self, troop: Profile) -> bool:
        troops = as_troops(troop)
        return (
            super().is_playable(troop)
            and _has_sound_columns(troops)
            and _has_sound_traits(troops.creature_traits)
        )

    def effect_fault(self, state: State, effect: Effect) -> str | None:
        if effect.kind not in SPELLS or not state.setup.has_creatures:
            return UNKNOWN_SPELL
        if effect.pending and effect.about not in GRADES:
            return "a spell that is being cast does not give its caster's grade"
        return None


def _has_sound_columns(troops: chainmail.ChainmailTroop) -> bool:
    engine = troops.engine
    reach = (engine.range_min, engine.range_max, engine.blast_diameter, engine.rod_width) if engine else ()
    return (
        are_table_inches(troops.road_bonus, troops.charge, troops.range, *reach)
        and troops.loss_divisor > 0
        and troops.charge_row in CHARGE_ROWS
        and (
            not engine
            or engine.rod_bands in {troop.engine.rod_bands for troop in chainmail.ROSTER if troop.engine}
        )
    )


def _has_sound_traits(traits: CreatureTraits) -> bool:
    return (
        all(map(_is_ability, traits.abilities))
        and 0 < traits.figures <= MOST_BLOWS
        and 0 < traits.hits_to_kill <= MOST_BLOWS
        and traits.base > 0
        and are_table_inches(traits.fly, traits.base)
        and bool(traits.alignment.split())
        and traits.attack_as in ("", *chainmail.Class)
        and (traits.grade in GRADES or not (traits.grade or traits.has("magic")))
        and set(traits.row.split()) <= COMBAT.keys()
        and set(traits.saves_as.split()) <= SAVES.keys()
        and set(traits.spells) <= SPELLS.keys()
    )


def _is_ability(ability: str) -> bool:
    name, *terms = ability.split() or [""]
    takes = GLOSSARY[name].takes if name in GLOSSARY else None
    return takes is not None and len(takes) == len(terms) and all(map(fits, terms, takes))
