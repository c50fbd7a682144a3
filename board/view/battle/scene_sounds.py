"""Which sounds go with a scene. They follow from what is shown, so a secret move is a silent one."""

from collections.abc import Iterator

from board.engine.events import AssaultDeed, Assaulted, Clashed, Delivery, Flew, Marched, Swept
from board.engine.state import State, Unit
from board.view.battle.scenes import Scene
from board.view.effects.missiles import MissileKind, missile_of
from board.view.miniatures.recipes import slots_for
from board.view.sound import Noise

VOLLEYS = {MissileKind.BULLET: (Noise.GUNS, None), MissileKind.BOULDER: (None, Noise.CRASH)}
"""The sound of loosing and that of landing, where they are not those of arrows."""
BLASTS: dict[Delivery, tuple[Noise | None, Noise | None]] = {
    "cannon_ball": (Noise.CANNON, None),
    "stone": (Noise.CATAPULT, Noise.CRASH),
    "fire_ball": (Noise.FIRE, Noise.CRASH),
    "breath": (Noise.FIRE, None),
    "lightning": (Noise.THUNDER, None),
    "spell": (Noise.MAGIC, None),
}
ASSAULTS: dict[AssaultDeed, tuple[Noise | None, Noise | None]] = {
    "rock": (None, Noise.CRASH),
    "oil": (Noise.FIRE, None),
    "ram": (Noise.CATAPULT, Noise.CRASH),
    "grapple": (None, Noise.HITS),
    "raise": (None, Noise.HITS),
    "topple": (None, Noise.CRASH),
    "drawbridge": (Noise.CATAPULT, Noise.HITS),
    "wreck": (Noise.CRASH, None),
}


def _tread(state: State, unit: Unit) -> Noise:
    if unit.aloft:
        return Noise.WINGS
    return Noise.HOOVES if slots_for(state.troop(unit).figure_words)["model"] == "rider" else Noise.MARCHING


def _sounds(scene: Scene) -> Iterator[tuple[Noise | None, Noise | None]]:
    if scene.event.rolls:
        yield None, Noise.DICE
    if scene.harmed.felled:
        yield Noise.THUNDER, Noise.CRASH
    if scene.harmed.battered:
        yield None, Noise.CRASH
    for cue in scene.cues:
        match cue:
            case Marched(name) if unit := scene.after.units.get(name) or scene.before.units.get(name):
                yield _tread(scene.before, unit), None
            case Flew():
                yield VOLLEYS.get(missile_of(scene.before, cue), (Noise.BOWS, Noise.HITS))
            case Swept():
                yield BLASTS[cue.delivery]
            case Assaulted():
                yield ASSAULTS[cue.deed]
            case Clashed():
                yield Noise.MELEE, None


def sounds_of(scene: Scene) -> set[tuple[float, Noise]]:
    """Each sound, with the seconds into the scene at which it begins."""
    timed = (zip((0.0, scene.motion), pair, strict=True) for pair in _sounds(scene))
    return {(seconds, noise) for pair in timed for seconds, noise in pair if noise}
