"""What abilities and spells do of themselves after every order and every change of phase."""

from board.engine.events import Marched, SetEngagements
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import hooks
from board.games.chainmail.fantasy.spells.in_force import tend_effects
from board.games.chainmail.scale import scale_of
from board.table.geometry import Pose


def run_hooks(play: Play, before: State) -> None:
    tracks: dict[str, tuple[Pose, ...]] = {}
    for cue in (cue for event in play.events for cue in event.cues if isinstance(cue, Marched)):
        # A simultaneous move is shown in several stretches.
        tracks[cue.unit] = (*tracks.get(cue.unit, ()), *cue.track) if cue.times else cue.track
    units = play.state.units
    moved = [
        name
        for name, unit in before.units.items()
        if name in tracks and name in units and units[name].block.pose != unit.block.pose
    ]

    def has_moved(hook: hooks.TableRule, unit: Unit) -> None:
        centres = [unit.block.at(pose).centre for pose in tracks[unit.id]]
        hook.has_moved(play, unit, before, [*centres, unit.block.centre])

    hooks.for_each(play, moved, has_moved)
    for _ in range(2):  # what one hook does may be another's business
        told = len(play.events)
        _end_parted_melees(play)
        tend_effects(play)
        hooks.for_each(play, play.state.units, lambda hook, unit: hook.watch(play, unit))
        if len(play.events) == told:
            break
    if play.state.units.keys() != before.units.keys():
        scale_of(play.state).judge(play)


def _end_parted_melees(play: Play) -> None:
    state = play.state
    kept = tuple(
        engagement
        for engagement in state.engagements
        if not hooks.parted(state, play[engagement.attacker], play[engagement.defender])
    )
    if kept != state.engagements:
        play.change(SetEngagements(kept))
        scale_of(state).part(play)
