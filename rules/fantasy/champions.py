"""The supplement on the man-to-man table: magic arms, and heroes and wizards with their many blows."""

from collections.abc import Sequence

from rules.chainmail.body import Body
from rules.chainmail.melee import Blow, Contact
from rules.fantasy.abilities import dice_rules_of, modifiers_from
from rules.man.first_blow import Bout, first_blow
from rules.man.melee import BlowAim, Fight, stroke_of
from rules.man.strokes import Fighter, named
from rules.procedure import Roll


def strokes(contact: Contact, striker: Fighter, target: Fighter, times: int, late: bool) -> Blow:
    fight = Fight(Bout((striker, target), round=1 if contact.first_round else 2))
    if not (times and fight.can_strike(0)):
        return Blow(contact, None, contact.striker.helpless or "He strikes no blow")
    pools = (stroke_of(fight, 0, target.gear, target.stunned, BlowAim.MAN),) * times
    return Blow(contact, Roll(striker.id, "blows", pools), late=late)


def usual_blows(striker: Fighter, target: Fighter) -> int:
    return Bout((striker, target)).case(0).blows


def shared_out(champion: Fighter, times: int, men: Sequence[Fighter]) -> list[int]:
    """His blows, by his weapon against the nearest man's, dealt round from the nearest."""
    each, more = divmod(usual_blows(champion, men[0]) * times, len(men))
    return [each + (at < more) for at in range(len(men))]


def strikes_first(champion: Fighter, man: Fighter, attacking: bool, first_round: bool) -> bool:
    """As he would against that one man."""
    bout = Bout((champion, man) if attacking else (man, champion), round=1 if first_round else 2)
    return first_blow(bout)[0] != attacking


def enchanted(fighter: Fighter, body: Body, third_die: bool = False) -> Fighter:
    """A man with all that the supplement does to him. What it adds to each die goes once on his total."""
    nature = body.nature
    rules = [rule for _, rule in dice_rules_of(nature)]
    in_melee = named(*((boon.name, boon.value) for boon in body.boons if boon.melee))
    with_missiles = named(*((boon.name, boon.value) for boon in body.boons if boon.missiles))
    return fighter._replace(
        helpless=bool(fighter.helpless or body.helpless or body.numb),
        unseen=any(rule.strikes_unseen for rule in rules),
        heals=nature.hit_rule == "simultaneous",
        dice=2 + sum(rule.man_dice(third_die) for rule in rules),
        boons=(*modifiers_from(nature, lambda rule: rule.man_bonus(nature, third_die)), *in_melee),
        aim=(*modifiers_from(nature, lambda rule: rule.man_aim()), *with_missiles),
        wards=modifiers_from(nature, lambda rule: rule.man_guard()),
    )
