"""The counters that a siege keeps on units and on breaches, in either game."""

from board.engine.counters import Count, Flag, LabelledNumber, On, TurnNumber

DOWN = Flag("down")
"""It keeps down behind the battlements."""
AT_WORK = LabelledNumber(TurnNumber("at work"), str)
"""The breach in which it last worked, and the turn."""
WORK_DONE = Count("work/", on=On.TABLE)
"""For each breach: the turns of work done on its abatis, to build it or to pull it down."""
WORKERS = Count("workers/", on=On.TABLE)
"""For each breach: the figures that set to work there this turn."""
