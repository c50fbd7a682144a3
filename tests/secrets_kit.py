"""Battles with secrets in them, ways to alter a secret, and all that a side can observe.

To cover a new kind of secret, add an army that has it to `ARMIES`, and a way to alter it to `ALTERATIONS`.
"""

import random
from pathlib import Path

from msgspec.structs import replace

from board.bot.players.reckless import Reckless
from board.engine.battle import Battle
from board.engine.door import give
from board.engine.events import Remove, SetWritten, changed
from board.engine.games import REFEREES, referee_of
from board.engine.movement.drag import Drag
from board.engine.orders import Answer, EndPhase, Refusal, Use, WrittenOrder
from board.engine.play import Play
from board.engine.state import Arrival, Reserve, SiegeTerms
from board.engine.visibility import can_see, hidden_from, secrets_of, view_of
from board.files.armies import Army
from board.files.scenarios import Scenario, read_scenario
from board.games.chainmail.counters import BAGGAGE, COUNTERMINES, MINES
from board.table.edges import TableEdge
from board.table.geometry import Pose
from board.table.sides import Side
from board.table.terrain import Terrain
from tests import table_kit
from tests.siege_kit import part

CASES = Path(__file__).parent / "fixtures" / "secrets"
SIZE = 36.0
ARMIES = {
    "book-of-war": ["6 Heavy Infantry", "6 Archers", "6 Light Infantry", "4 Archers", "3 Medium Cavalry"],
    "book-of-war-2023": ["6 Light Foot", "6 Elf Elite Archers", "6 Halfling Light Foot", "6 Elf Light Foot"],
    "chainmail": ["6 Medium Horse", "8 Elves", "6 Sprites", "Wizard", "8 Longbowmen"],
    "chainmail-man": ["sword", "longbow", "Elf", "Elf", "Wizard"],
}
"""Both sides field the same."""
WRITTEN_SEED = 3
"""Chainmail's battle with this seed is fought with written orders."""
SIEGE_SEED = 4
"""The battle with this seed is a siege. In Chainmail it has mines."""


def case(name):
    return Battle(read_scenario(CASES / f"{name}.toml").opening(1))


def _gifted(recruits):
    """Nobody in the 2011 roster hides, but a player's own types may."""
    troop = recruits.troop
    return recruits._replace(troop=replace(troop, abilities="invisible")) if troop.rate else recruits


def battle_with_secrets(rules, seed):
    """Two lines, each of them partly in a wood."""
    referee, luck = REFEREES[rules], random.Random(seed)

    def army(y, heading):
        lines = luck.sample(ARMIES[rules], len(ARMIES[rules]))
        units = [table_kit.unit(line, 5 + 6.5 * at, y, heading, referee) for at, line in enumerate(lines)]
        if seed % 2:  # one unit lies in ambush, and two more are still to come
            late = (units[0]._replace(pose=None, arrival=Arrival(turn, roll=5)) for turn in (2, 3))
            units = [*units[:-1], units[-1]._replace(hidden=True), *late]
        return [_gifted(unit) for unit in units] if rules == "book-of-war" else units

    woods = [table_kit.patch("woods", 1, top, 22, top + 7) for top in (2, 27)]
    options = {option.key: "free" for option in referee.options if option.key == "alignment"}
    if rules == "chainmail-man" and seed % 2:
        options["man_morale"] = "off"
    if rules == "chainmail" and seed > 1:
        options |= {"baggage": "on", "prisoners": "on"}
    if seed == WRITTEN_SEED and rules.startswith("chainmail"):
        options["turn_sequence"] = "simultaneous"
    armies = army(31, 0), army(5, 180)
    if seed == SIEGE_SEED:
        return _siege(
            referee, *armies, woods, options | {"baggage": "off"} if "baggage" in options else options
        )
    return table_kit.battle(
        *armies, *woods, seed=seed, size=(SIZE, SIZE), turn_limit=4, referee=referee, **options
    )


def _siege(referee, red, blue, woods, options):
    """Some of Blue lie hidden on a wall. Red brings ladders, and in Chainmail two parties of sappers."""
    foot = (
        ARMIES[referee.name][-1 if referee.name == "chainmail" else 0].removeprefix("6 ").removeprefix("8 ")
    )
    stormers = table_kit.unit(f"6 x {foot}, 3 files, 2 ladders", 18, 17, 0, referee)
    sappers = [table_kit.unit(f"4 x {foot}, 2 files", x, 26.5, 0, referee) for x in (26, 32)]
    works = part("bailey", 0, 0, SIZE, 11), part("curtain", 0, 11, SIZE, 13)
    guards = table_kit.unit(f"3 x {foot}, 3 files", 18, 13, 180, referee)
    digs = referee.name.startswith("chainmail")
    lists = [*red[:2], stormers, *sappers * digs], [*blue[:2], guards._replace(hidden=True)]
    armies = {side: Army(side.label, referee, tuple(units)) for side, units in zip(Side, lists, strict=True)}
    table = Terrain("Siege", SIZE, SIZE, (*woods, *works))
    terms = SiegeTerms(mines=int(digs), countermines=int(digs), mine_turn=3)
    return Battle(
        Scenario("Siege", referee, table, armies, options, 3, first=Side.RED, siege=terms).opening(SIEGE_SEED)
    )


def _secretive_order(view, side, luck):
    """Vanishing, or a secret spell cast anywhere, which a bot would seldom choose."""
    phase = referee_of(view).phase(view)
    for unit in view.army(side):
        for power in phase.powers(view, unit):
            if (power.secret or power.label in ("Vanish", "Hide")) and not power.why_not:
                key = luck.choice(power.kinds)[0] if power.kinds else power.key
                at = luck.choice([luck.choice(view.army(side)).block.centre, (luck.uniform(3, 33), 18.0)])
                yield Use(unit.id, key, at if power.prompts else None)


def positions_and_orders(rules, seed):
    """Each state of a battle, with the order that was then given."""
    game, luck, bots = (
        battle_with_secrets(rules, seed),
        random.Random(seed),
        {side: Reckless() for side in Side},
    )
    while not game.state.result:
        state, side = game.state, game.referee.acting(game.state)
        view = view_of(state, side)
        secretive = [] if state.asking or luck.random() < 0.4 else list(_secretive_order(view, side, luck))
        order = luck.choice(secretive) if secretive else bots[side].decide(view).order
        try:
            game.give(order)
        except Refusal:
            assert secretive
        yield state, order


def moved(state, keeper, luck):
    """With a hidden unit somewhere else, where nothing finds it as it stands."""
    referee = referee_of(state)
    for unit in luck.sample(hidden := hidden_from(state, keeper.other), len(hidden)):
        for _ in range(5):
            block = unit.block.at(
                Pose(luck.uniform(2, SIZE - 2), luck.uniform(2, SIZE - 2), luck.uniform(0, 360))
            )
            if referee.field(state, unit).fits(block):
                play = Play(altered := replace(state, units=state.units | {unit.id: unit.on(block)}))
                referee.after_order(play, altered)
                if not play.events:
                    return altered
    return None


def counts_its_dead(state):
    """At 1:1 a side's dead are counted aloud for its morale, and the count takes in its hidden men."""
    return state.setup.options.get("man_morale", "off") != "off"


def is_watched_unseen(view):
    """Whether a side's unit stays detected by something that is not in its view."""
    play = Play(view)
    referee_of(view).after_order(play, view)
    return any(event.headline.startswith("Out of sight") for event in play.events)


def removed(state, keeper, luck):
    """Without one hidden unit. That a side has something hidden is no secret, so the last one stays."""
    hidden = hidden_from(state, keeper.other)
    in_magic = {name for effect in state.effects for name in (effect.use.unit, *effect.targets)}
    idle = [unit.id for unit in hidden if unit.id not in in_magic]
    if len(hidden) < 2 or not idle or counts_its_dead(state):
        return None
    gone = luck.choice(idle)
    return changed(state, [Remove(gone)])


def rescheduled(state, keeper, luck):
    """With a unit that is still to come made smaller, and due later, by another edge."""
    for reserve in state.reserves:
        if reserve.unit.side is keeper:
            unit = reserve.unit.on(replace(reserve.unit.block, figures=1, files=1))
            other = Reserve(unit, Arrival(4, edge=luck.choice(list(TableEdge))))
            return replace(
                state, reserves=tuple(other if each is reserve else each for each in state.reserves)
            )
    return None


def camped_elsewhere(state, keeper, luck):
    """With the path to a side's baggage at another place on its edge."""
    path = BAGGAGE.of(keeper)
    return state.set(path, round(luck.uniform(3, SIZE - 3), 1)) if state.has(path) else None


def dug_elsewhere(state, keeper, luck):
    """With a side's mine or countermine under another section of the wall."""
    for digging in MINES.of(keeper), COUNTERMINES.of(keeper):
        if written := state.get(digging):
            other = luck.choice([name for name in state.survey.castle.structures if name != written[-1]])
            return state.set(digging, (*written[:-1], other))
    return None


def rewritten(state, keeper, luck):
    """With some of a side's written orders rubbed out, and the rest given a word more."""
    own = [order for order in state.written.values() if state.units[order.unit].side is keeper]
    others = (luck.choice([WrittenOrder(order.unit), replace(order, hold_fire=True)]) for order in own)
    return changed(state, [SetWritten(tuple(others))]) if own else None


def opens_orders(state, order):
    return order == EndPhase() and state.clock.phase == "orders/second"


ALTERATIONS = moved, removed, rescheduled, camped_elsewhere, dug_elsewhere, rewritten


def previews(view, side):
    """What the window would offer and draw for a side."""
    referee, units = referee_of(view), view.army(side)
    phase, shown = referee.phase(view), [referee.auras(view)]
    shown += [[target.id for target in referee.targets(view, unit)] for unit in units]
    if units and phase.drag_rules and phase.side(view) is side:
        x, y = units[0].block.centre
        shown.append(phase.drag_rules.drag(view, units[:1], Drag((18 - x, 18 - y), (18, 18))))
    return shown


def log_of(events, side):
    seen = (event for event in events if can_see(event, [side.other]) and (event.headline or event.cues))
    return [replace(event, changes=()) for event in seen]


def carried_out(state, order):
    """An order with every question given its standing answer: the state, the events, and who was asked."""
    (state, events), asked = give(state, order), []
    while state.asking:
        asked.append(state)
        state, more = give(state, Answer((state.asking.question.standing,)))
        events += more
    return state, events, asked


def observed(state, order, side):
    """All that a side learns from an order; or None if an enemy's secret comes out, or the battle ends."""
    try:
        after, events, asked = carried_out(state, order)
    except Refusal as refusal:
        return {"refusal": str(refusal)}
    if after.result or secrets_of(state, side.other) - secrets_of(after, side.other):
        return None
    if any(later.unit.side is not side for later in set(state.reserves) - set(after.reserves)):
        return None  # it may have come on in the open, and then hidden
    return {
        "log": log_of(events, side),
        "questions": [view_of(paused, side).asking for paused in asked],
        "hand-overs": [referee_of(state).acting(table) for table in (*asked, after)],
        "clock": after.clock,
        "view": view_of(after, side),
    }
