"""The table of abilities, and the lists of conditions and spells. Nothing acts unless it is listed here.

An ability is a row of `rules/fantasy/abilities.csv`. What it does on the table is listed here, and what
it does to the dice in `rules.fantasy.abilities.DICE_RULES`, since the dice are rolled without a table too.
"""

from board.games.chainmail.fantasy import light
from board.games.chainmail.fantasy.abilities import (
    bolts,
    breath,
    compulsions,
    contact_effects,
    enchanted_arrows,
    flying,
    invisibility,
    leaders,
    rocks,
    trees,
)
from board.games.chainmail.fantasy.spells import (
    barriers,
    casting,
    cloudkill,
    elemental,
    movement,
    phantasmal_forces,
    terrain,
)
from board.games.chainmail.hooks import Ability, Catalogue

_VANISHING = Ability(powers=(invisibility.Vanish(),))

ABILITIES = {
    "breath": Ability(table=breath.Breathing(), powers=(breath.DragonBreath(),)),
    "carry": Ability(powers=(flying.Carry(),)),
    "chill": Ability(table=contact_effects.Chilling()),
    "dark_sight": Ability(table=light.DarkSight()),
    "detect": Ability(table=invisibility.Detecting()),
    "dragon_shot": Ability(powers=(enchanted_arrows.DragonShot(),)),
    "enchanted_arrows": Ability(powers=(enchanted_arrows.EnchantedArrow(),)),
    "fear": Ability(table=leaders.Fearsome()),
    "fire_ball": Ability(powers=(bolts.FireBall(),)),
    "fly": Ability(table=flying.Winged(), powers=(flying.Fly(), flying.Land())),
    "hate": Ability(table=compulsions.Hating()),
    "hide_in_cover": _VANISHING,
    "inspire": Ability(table=leaders.Inspiring()),
    "invisible": _VANISHING,
    "light_shy": Ability(table=light.LightShy()),
    "lightning": Ability(powers=(bolts.Lightning(),)),
    "magic": Ability(table=casting.Magic()),
    "magic_sword": Ability(table=light.Glowing()),
    "of_air": Ability(table=flying.OfTheAir()),
    "of_water": Ability(table=contact_effects.WaterBound()),
    "paralyse": Ability(table=contact_effects.Paralysing()),
    "pride": Ability(table=compulsions.Proud()),
    "rocks": Ability(powers=(rocks.Rock(),)),
    "rouse_trees": Ability(powers=(trees.Rouse(),)),
    "roused": Ability(table=trees.Roused()),
    "spy": Ability(table=invisibility.SharpEyed()),
    "steady": Ability(table=leaders.Steadying()),
    "tribe": Ability(table=compulsions.Tribal()),
    "woodland": Ability(table=contact_effects.Woodland()),
}

CONDITIONS = (
    leaders.LedByHero(),
    light.InPoorLight(),
    flying.AirAndGround(),
    enchanted_arrows.ArrowProof(),
    contact_effects.Contesting(),
    contact_effects.Paralysed(),
    invisibility.Unseen(),
)
"""The rules that bear on every unit, in the order in which they are asked."""

SPELL_RULES = (
    barriers.AntiMagicShell(),
    barriers.ProtectionFromEvil(),
    cloudkill.Cloudkill(),
    elemental.ConjureElemental(),
    invisibility.Concealment(),
    invisibility.DetectionSpell(),
    light.Darkness(),
    light.WizardLight(),
    movement.Confusion(),
    movement.Haste(),
    movement.Levitate(),
    movement.Polymorph(),
    movement.Slowness(),
    phantasmal_forces.PhantasmalForces(),
    terrain.HallucinatoryTerrain(),
    terrain.MovingTerrain(),
)

CATALOGUE = Catalogue(CONDITIONS, ABILITIES, {spell.row.key: spell for spell in SPELL_RULES})
