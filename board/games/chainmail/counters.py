"""The counters that Chainmail keeps on units, on melees and on the table."""

from enum import StrEnum

from board.engine.counters import (
    SECRET,
    Count,
    CountBy,
    Declarations,
    Degrees,
    Flag,
    Hundredths,
    Inches,
    LabelledNumber,
    Lasts,
    Moves,
    On,
    SetOf,
    Text,
    TurnNumber,
    WordList,
)
from board.games.chainmail.formation_changes import Shape, parse_change
from board.table.sides import Side


class Urge(StrEnum):
    """What an unruly unit does without orders."""

    CHARGE = "charge"
    """It charges if it can."""
    ATTACK = "attack"
    """It makes for the enemy, however far off."""


class FlightKind(StrEnum):
    RETREAT = "retreat"
    ROUT = "rout"


# Movement
MOVED = Flag("moved", lasts=Lasts.TURN)
CLIMBED = Flag("climbed", lasts=Lasts.TURN)
OFF_ROAD = Flag("off road", lasts=Lasts.TURN)
TURNED = Degrees("turned", lasts=Lasts.TURN)
"""How far it has turned where it now stands."""
REFORMED = LabelledNumber(Moves("re-formed", lasts=Lasts.TURN), Shape)
"""The formation in which it came to this place, and what it has paid to change that."""
CHANGING = LabelledNumber(Inches("changing"), parse_change)
"""A change of formation that it has begun, and what it still has to pay."""
CHARGING = Flag("charging", lasts=Lasts.TURN)
BLOWN = Flag("blown")
"""It charged last turn."""
DRIVEN = Flag("driven", lasts=Lasts.TURN)
"""It has been forced back, which ends any charge of its own."""
HALTED = Text("halted", str, lasts=Lasts.TURN)
"""Why it cannot move."""
MOVED_LAST = Flag("moved last turn")
UNDER_WAY = Flag("under way", lasts=Lasts.TURN)
"""It moved last turn and has been caught before its move in this one, or has set off on a written order."""
SPLIT = Inches("split", lasts=Lasts.TURN)
"""The most that it may have spent when its split move ends."""

# Missiles and artillery
SHOTS = Count("shots", lasts=Lasts.TURN)
SHOT_IN_PASSING = Flag("shot in passing", lasts=Lasts.TURN)
UNLOADED = Flag("unloaded")
UNDER_FIRE = SetOf("under fire", int, lasts=Lasts.TURN)
"""The figures that an engine has killed, so that another cannot kill them again."""
SHELLED = Flag("shelled", lasts=Lasts.TURN)
"""It was under a shot, a magic missile or a breath, whatever came of that."""
FIRED = TurnNumber("fired")
"""When an engine last fired."""
SHIFTED = TurnNumber("shifted")
"""When an engine last moved."""
LOBBING = Flag("lobbing")

# Melee and morale
FACED_CHARGE = SetOf("faced a charge", str, lasts=Lasts.TURN)
"""The ids of the chargers against which it has tested."""
MUTUAL = Flag("mutual", on=On.MELEE)
"""Under written orders, the defender came on too, and is as much an attacker as the other."""
FOUGHT = Flag("fought", lasts=Lasts.TURN)
TESTED = Flag("tested")
"""It has passed its test for losses."""
FLED = Flag("fled", lasts=Lasts.TURN)
FLIGHTS = LabelledNumber(Count("flights"), FlightKind)
"""How it is fleeing, and how many flights it has made."""
FLIGHT_LENGTH = Moves("flight length")
RALLIED = Flag("rallied")
"""Its next turn on the spot is free."""

# Fatigue
MOVES = Count("moves")
"""The turns of movement in its present run."""
COUNTED = Count("counted", lasts=Lasts.TURN)
"""How many of those this turn has added."""
APPROACH = Count("approach")
"""The turns of movement that came before its charge."""
ROUNDS = Count("rounds")
"""The rounds of melee in its present run."""
TIRED = Flag("tired")

# Command and obedience
COMMANDER = TurnNumber("commander")
"""The commander is with it, and from this turn he may ride to another unit."""
ADVANCING = Flag("advancing")
"""Its latest move brought it closer to the enemy."""
UNRULY = Text("unruly", Urge, lasts=Lasts.TURN)
SULKING = Flag("sulking", lasts=Lasts.TURN)
"""Mercenaries that will not even shoot."""
UNPAID = TurnNumber("unpaid")
"""When mercenaries take orders again."""

# Sieges
ENGINE_DAMAGE = Count("engine damage")
RANGED_IN = WordList("ranged in", float)
"""The spot on which an engine's last burst hit a structure."""
SAPPER = Text("sapper", str)
"""The party of sappers that it is in, whether that digs or is a decoy."""

# Prisoners
PRISONERS = CountBy("prisoners", str)
"""The figures that it holds, by the key of their troop type."""
PRISONERS_FROM = CountBy("prisoners from/", str)
"""For each troop type: the same figures, by the id of the unit that they were taken from."""

# Man to man
LIFE = Count("life")
"""The wounds that it takes to kill him, where that is more than one."""
STUNNED = TurnNumber("stunned")
"""The last turn for which he is stunned."""
RALLYING = TurnNumber("rallying")
"""The turn that he loses after running from a charge."""
SLOW = Flag("changed weapons")
"""He changed weapons in melee, and has not fought since."""
LEADS_HORSE = Text("leads a horse", str)
"""The troop type that he is when he rides it."""

# Man to man, on a melee between two figures
CHARGED = Flag("charged", on=On.MELEE)
CHOSEN = Flag("chosen", on=On.MELEE)
"""The attacker went for this very man."""
DUEL = Flag("duel", on=On.MELEE)
UNANSWERED = Text("unanswered", str, on=On.MELEE)
"""The id of the man who strikes with no reply."""
AFFRAY = Flag("affray", on=On.MELEE)
"""A fantastic figure or a beast is one of the two."""
FIRST = Text("first", str, on=On.MELEE)
"""The id of the man who had first blow last round."""
SURPRISED = Flag("surprised", on=On.MELEE)

# Fantasy
ACTED = Flag("acted", lasts=Lasts.TURN)
"""It has worked its magic, breathed or thrown."""
WOUNDS = Count("wounds")
"""In a mass battle, the hits on a creature that takes several to kill."""
HUNTED = SetOf("hunted", str, lasts=Lasts.TURN)
"""The units or groups with which it has rolled for a brawl or a chase."""
FEAR_TESTED = Flag("tested for fear", lasts=Lasts.TURN)
FEARED = SetOf("feared", str)
"""The kinds of creature whose fear it has faced. An older save has the ids of figures."""
UNSEEN = Text("unseen", str)
"""It means to be hidden, though an enemy may have detected it. The text is its cover, if it needs any."""
DAZED = TurnNumber("dazed")
"""The last turn that a giant loses after fleeing from a fire ball."""
FROZEN = Count("frozen")
"""The figures that a wraith has paralysed."""
NUMB = CountBy("numb", int)
"""The figures that wights have paralysed, by the last turn for which they are."""
FLEW = Flag("flew", lasts=Lasts.TURN)
TURNS_ALOFT = Count("turns aloft")
GROUNDED = TurnNumber("grounded")
"""The last turn for which it must stay down."""
BREATHS = Count("breaths")
ARROWS = Count("arrows")
"""The enchanted arrows that it has shot."""
CASTINGS = Count("castings")
SPENT = SetOf("spent", str)
"""The spells that it has lost in duels."""

# On the table
WEATHER = LabelledNumber(Count("weather", on=On.TABLE), str)
"""The weather, and the turns that it has lasted."""
MUD = Flag("mud", on=On.TABLE)
FALLEN = WordList("fallen", Side, on=On.TABLE)
"""The sides whose commander's fall is yet to be tested for."""
CHAOS = Flag("chaos/", on=On.TABLE)
"""For each side: it has creatures of Chaos."""
LEADERLESS = Flag("leaderless/", on=On.TABLE)
"""For each side: all its troops are still to come, and its commander will ride with the first."""
STRONGER = Text("stronger", Side, on=On.TABLE)
"""The side whose magic-users are the stronger where grades are equal."""
FIRST_BLOW = LabelledNumber(TurnNumber("first blow", on=On.TABLE), Side)
"""The side that won the roll for first blow, and in which turn."""
BAND_MUSTERED = Count("mustered/", on=On.TABLE)
"""For each band of men who check morale together: how many it began with."""
BAND_CHECKS = Count("checked/", on=On.TABLE)
"""For each band: the morale checks that it has made."""
BAND_FLED = Count("fled/", on=On.TABLE)
"""For each band: how many of its men have fled."""
BAGGAGE = Inches(f"{SECRET}baggage/", on=On.TABLE)
"""For each side: how far along its edge the path to its camp lies, until the enemy finds it."""
CAMP_WORTH = Hundredths(f"{SECRET}camp/", on=On.TABLE)
"""For each side: the points with which it began, until its camp is raided."""
BAGGAGE_FOUND = Inches("baggage/", on=On.TABLE)
"""For each side: where its path lies, once that is no secret."""
MINES = WordList(f"{SECRET}mines/", str, on=On.TABLE)
"""For the attacker: each party that digs, and then the structure that it digs at."""
COUNTERMINES = WordList(f"{SECRET}countermines/", str, on=On.TABLE)
SAPPERS_LOT = Count(f"{SECRET}lot/", on=On.TABLE)
"""For each side, until the mines are sprung: a number by which a bot chooses where to dig."""
STORMED = SetOf("stormed", str, lasts=Lasts.TURN)
"""Where it has fought this turn's round at a wall: on the way up, or at either of its ends."""
LOOTED = Flag("looted/", on=On.TABLE)
"""For each side: the enemy has gone after its baggage."""

DECLARED = Declarations(globals().values())


def id_taken(unit_id: str) -> Flag:
    """Set when a unit is conjured, so that its id is never given again."""
    return Flag(unit_id, on=On.TABLE)
