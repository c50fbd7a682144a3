"""What massed ranks add to the turn: lapping round, joining a melee, and the melee phase itself."""

from board.engine.display import Action, Focus
from board.engine.events import Marched, Put
from board.engine.movement.engagements import engage, engagement_of
from board.engine.orders import Attack, FightAll, Order, Refusal
from board.engine.phases import Phase
from board.engine.play import Play
from board.engine.state import Question, State, Unit
from board.games.chainmail import hooks
from board.games.chainmail.ground_costs import field_of, pace_for
from board.games.chainmail.mass.measure.melee import melee_forecast, melee_of, waiting
from board.games.chainmail.mass.measure.volley import volley_at, volley_prospect
from board.games.chainmail.mass.move_rules import why_halted
from board.games.chainmail.mass.resolve.losses import aftermath, present, take_loss_test
from board.games.chainmail.mass.resolve.melee import come_to_blows, fight
from board.games.chainmail.mass.resolve.move import arrived, dares
from board.games.chainmail.phases.initiative import close_turn
from board.games.chainmail.phases.move import ChainmailMovePhase
from board.games.chainmail.queries import body_of, is_hedgehog, nearest_enemies, troops_of
from board.table.charging import plan_charge
from board.table.contact import distance
from board.table.lapping import lap_round, lap_wings
from board.table.march import March
from rules import words
from rules.chainmail.numbers import NUMBERS
from rules.fantasy import combat
from rules.forecast import Forecast

LAPPING, JOINING = "lapping", "joining"


class MassMovePhase(ChainmailMovePhase):
    """The move of a mass battle, in which spare figures lap round an enemy that they have fought."""

    def begin(self, play: Play) -> None:
        for unit in present(play, (unit.id for unit in play.state.army(self.side(play.state)))):
            _lap(play, unit)
        super().begin(play)

    def lead_up(self, play: Play, name: str) -> None:
        super().lead_up(play, name)
        come_to_blows(play, name)

    def next_attack(self, state: State, unit: Unit) -> Forecast | None:
        """The melee that a move has started, or else the shot that it leaves at the nearest enemy."""
        if state.foes(unit):
            return melee_forecast(state, unit)
        aimed = next(
            filter(None, (volley_at(state, unit, foe) for foe in nearest_enemies(state, unit))), None
        )
        return volley_prospect(aimed).forecast if aimed else None


def _lap(play: Play, unit: Unit) -> None:
    state, troops = play.state, troops_of(play.state, unit)
    ranked = (foe for foe in state.foes(unit) if not troops_of(state, foe).alone)
    fought = [
        foe.block for foe in ranked if (engagement := engagement_of(state, unit, foe)) and engagement.rounds
    ]
    if not fought or unit.routed or unit.block.outward or troops.wheeled:
        return
    field, inches = field_of(state, unit), troops.move * NUMBERS.lap_moves
    block = lap_wings(field, lap_round(field, unit.block, fought, unit.figures, inches), fought, inches)
    if more := len(block.laps) - len(unit.block.laps):
        text = f"Should {unit.name} lap round the enemy with {words.count(more, 'spare figure')}?"
        # Pole arms are safe from the front only while they keep their depth.
        question = Question(
            unit.side, LAPPING, text, ("Lap round", "Keep ranks"), int(troops.pole_arms), unit.id
        )
        if not play.ask(question):
            play.tell(
                unit.side,
                play.state.say(unit, "{name} {lap} round with {}", words.figures(more)),
                Put(unit.on(block)),
            )
            engage(play, unit.id)


def _way_to_join(state: State, unit: Unit) -> March | None:
    troops = troops_of(state, unit)
    if (
        why_halted(state, unit)
        or troops.wheeled
        or unit.aloft
        or unit.phantom
        or is_hedgehog(state, unit)
        or unit.spent > troops.move / 2 + 1e-6
    ):
        return None
    for enemy in nearest_enemies(state, unit) if state.engagements else ():
        if distance(unit.block, enemy.block) > NUMBERS.join_move:
            break
        melee = melee_of(state, enemy.id) if state.foes(enemy) else []
        near = any(distance(unit.block, other.block) <= NUMBERS.join_within for other in melee)
        if near and not hooks.parted(state, unit, enemy):
            pace = pace_for(state, unit, NUMBERS.join_move)
            if done := plan_charge(field_of(state, unit), unit.block, enemy.id, pace):
                return done
    return None


def _join(play: Play, unit: Unit) -> None:
    state = play.state
    if (done := _way_to_join(state, unit)) and done.charged:
        enemy, keen = (
            state.units[done.charged],
            not (troops_of(state, unit).shooters or troops_of(state, unit).breed.grade or unit.hidden),
        )
        keen = keen and combat.can_hurt(body_of(state, unit), body_of(state, enemy))
        text = play.state.say(
            unit, "{name} {are} near enough to join the melee against {}. Should {they}?", enemy.name
        )
        question = Question(unit.side, JOINING, text, ("Join", "Stay out"), int(not keen), unit.id)
        if not play.ask(question) and dares(play, unit):
            headline = play.state.say(unit, "{name} {join} the melee against {}", enemy.name)
            play.tell(
                unit.side, headline, Put(arrived(state, unit, done)), cues=[Marched(unit.id, done.track)]
            )
            engage(play, unit.id, enemy.id)


class MeleePhase(Phase):
    """The side that moved first picks the order of the melees, but all must be fought."""

    name = "Melee"
    prompt = "Fight the melee shown.  Tab: take another first"
    button = "Fight this melee"

    def begin(self, play: Play) -> None:
        side = self.side(play.state)
        for unit in present(
            play, (unit.id for each_side in (side, side.other) for unit in play.state.army(each_side))
        ):
            _join(play, unit)

    def can_act(self, state: State, unit: Unit) -> bool:
        return bool(waiting(state, melee_of(state, unit.id)))

    def focus(self, state: State, chosen: Unit | None = None) -> Focus | None:
        fights = (chosen and waiting(state, melee_of(state, chosen.id))) or waiting(state)
        if not fights:
            return None
        pair = state.units[fights[0].attacker], state.units[fights[0].defender]
        own, enemy = sorted(pair, key=lambda unit: unit.side is not self.side(state))
        names = tuple(unit.id for unit in melee_of(state, own.id))
        return Focus(names, Attack(own.id, enemy.id))

    def actions(self, state: State) -> list[Action]:
        return [Action("Resolve all melees", FightAll())]

    def obey(self, play: Play, order: Order) -> None:
        state = play.state
        match order:
            case Attack(name, target):
                check_melee(state, self.own(state, name), state.unit(target))
                fight(play, name)
                aftermath(play)
            case FightAll():
                _fight_all(play)
            case _:
                super().obey(play, order)

    def end(self, play: Play) -> None:
        _fight_all(play)
        for unit in () if play.state.result else present(play, play.state.units):
            take_loss_test(play, unit)
        aftermath(play)
        if not play.state.result:
            close_turn(play)


def check_melee(state: State, unit: Unit, target: Unit) -> None:
    melee = melee_of(state, unit.id)
    if target not in melee or target.side is unit.side:
        raise Refusal(state.say(unit, "{name} {are} not in melee with {}.", target.name))
    if not waiting(state, melee):
        raise Refusal("That melee has been fought this turn.")


def _fight_all(play: Play) -> None:
    while not play.state.result and (fights := waiting(play.state)):
        fight(play, fights[0].attacker)
        aftermath(play)
