"""The counters of an assault, in either game."""

from board.engine.counters import Count, LabelledNumber, On, Text, TurnNumber

CLIMBED_UP = LabelledNumber(TurnNumber("climbed up"), str)
"""The ladder or siege tower that a man last climbed, and the turn."""
STORMING = Text("storming", str)
"""The structure that a unit in ranks is fighting its way up with no equipment."""
AT_THE_PARAPET = TurnNumber("at the parapet")
"""The last turn in which it dropped a rock, poured oil or tried for a ram."""
ROCKS_DROPPED = Count("rocks dropped/", on=On.TABLE)
"""For each structure."""
OIL_POURED = Count("oil poured/", on=On.TABLE)
"""For each structure."""
FILLED = LabelledNumber(TurnNumber("filled"), str)
"""The strip of ditch at which it last worked, and the turn."""
FILLING = Count("filling/", on=On.TABLE)
"""For each strip of ditch, named by its place: the turns of work done."""
