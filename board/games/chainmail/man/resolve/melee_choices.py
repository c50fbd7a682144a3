"""The choices that go before a round of melee. Each is a question with a standing answer."""

from board.engine.events import SetEngagements
from board.engine.play import Play
from board.engine.state import Engagement, Question
from board.games.chainmail import counters
from board.games.chainmail.man.measure.pairing import ends_of, helpers_on, other_end, with_role
from board.games.chainmail.man.queries import is_stunned, quarter_of
from rules import words
from rules.man import odds
from rules.man.melee import Fight, stroke_of

PARRY, RIDERS, OPPONENT = "parry", "riders", "opponent"


def pick_opponents(play: Play, duel: Engagement) -> Engagement:
    """A man with several enemies picks the one that he fights back, unless his opponent is beset too."""
    beset = [name for name in ends_of(duel) if helpers_on(play.state, name)]
    if len(beset) != 1 or is_stunned(play.state, play[beset[0]]):
        return duel
    lone = play[beset[0]]
    edges = [duel, *helpers_on(play.state, lone.id)]
    enemies = [play[other_end(edge, lone.id)] for edge in edges]
    facing = next((at for at, unit in enumerate(enemies) if quarter_of(unit, lone) != "rear"), 0)
    text = f"{lone.name} has {len(enemies)} enemies on him. Whom does he fight back?"
    picked = play.ask(
        Question(lone.side, OPPONENT, text, tuple(enemy.name for enemy in enemies), facing, lone.id)
    )
    if picked:
        swapped = {
            duel: with_role(duel, counters.UNANSWERED, enemies[0].id),
            edges[picked]: with_role(edges[picked], counters.DUEL, True),
        }
        play.change(
            SetEngagements(
                tuple(swapped.get(engagement, engagement) for engagement in play.state.engagements)
            )
        )
        return swapped[edges[picked]]
    return duel


def _mark(play: Play, fight: Fight, man: int) -> Fight:
    fighter, target, marks = fight.men[man], fight.target_of(man), odds.marks_open(fight, man)
    if len(marks) < 2:
        return fight
    rider = fight.men[target]
    needs = [stroke_of(fight, man, rider.gear, False, mark).need for mark in marks]
    text = f"How does {fighter.name} go for {rider.name}? "
    text += "; ".join(f"{mark.value}: {need}+" for mark, need in zip(marks, needs, strict=True))
    labels, usual = tuple(mark.value for mark in marks), marks.index(odds.best_mark(fight, man))
    picked = play.ask(Question(play[fighter.id].side, RIDERS, f"{text}.", labels, usual, fighter.id))
    return odds.marking(fight, man, marks[picked])


def _prospects_in_words(fight: Fight, man: int) -> str:
    """By wounds where a man has more life than one blow takes, and otherwise by deaths."""
    if any(fighter.life > 1 for fighter in fight.bout.men):
        taken, dealt = (words.average(odds.wounds_to(fight, fighter)) for fighter in (man, 1 - man))
        return f"he can expect to take {taken} wounds and deal {dealt}"
    dies, kills = (words.percent(odds.chance(fight, fighter)) for fighter in (man, 1 - man))
    return f"he dies {dies} and kills {kills}"


def _parry(play: Play, fight: Fight, man: int) -> Fight:
    if not odds.may_parry(fight, man):
        return fight
    fighter, enemy = fight.men[man], fight.men[1 - man]
    striking, parrying = (_prospects_in_words(other, man) for other in (fight, odds.parrying(fight, man)))
    text = f"Does {fighter.name} parry {enemy.name}? Striking, {striking}. Parrying, {parrying}."
    usual = int(odds.should_parry(fight, man))
    picked = play.ask(Question(play[fighter.id].side, PARRY, text, ("Strike", "Parry"), usual, fighter.id))
    return odds.parrying(fight, man, bool(picked))


def _trample(play: Play, fight: Fight, man: int) -> Fight:
    rider, footmen = (
        fight.men[man],
        [enemy for enemy in fight.enemies_of(man) if not fight.men[enemy].gear.mounted],
    )
    if not fight.horse_strikes(man) or len(footmen) < 2:
        return fight
    text, names = (
        f"Whom does {rider.name}'s horse strike?",
        tuple(fight.men[footman].name for footman in footmen),
    )
    picked = play.ask(Question(play[rider.id].side, OPPONENT, text, names, 0, rider.id))
    return fight._replace(trampled=(*fight.trampled, (man, footmen[picked])))


def choose(play: Play, fight: Fight) -> Fight:
    """The attacker declares first."""
    for man in range(len(fight.men)):
        for choice in _mark, _parry, _trample:
            fight = choice(play, fight, man)
    return fight
