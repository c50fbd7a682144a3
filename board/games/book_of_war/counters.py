"""The counters that Book of War keeps on units and on the table."""

from board.engine.counters import Count, CountBy, Declarations, Flag, Lasts, On, SetOf, Text

BEGAN_IN_MELEE = Flag("began in melee", lasts=Lasts.TURN)
CHARGED = Flag("charged", lasts=Lasts.TURN)
FILES_CHANGED = Count("files changed", lasts=Lasts.TURN)
ATTACKED = Flag("attacked", lasts=Lasts.TURN)
SHOT = Flag("shot", lasts=Lasts.TURN)
"""It can split its move, and has shot."""
STRUCK = SetOf("struck", str, lasts=Lasts.TURN)
"""The ids of the enemies that its pikes have struck."""
LEAPT = Flag("leapt", lasts=Lasts.TURN)
"""It opened a melee by flight or by teleport."""
FOUGHT = Flag("fought", lasts=Lasts.TURN)
"""On a solo: the one enemy figure that may fight it has done so."""

RAN = Flag("ran")
"""It has run at least once since it routed."""
STUCK = Count("stuck")
"""The turns running in which a routed unit has got no nearer home."""
RALLIED = Flag("rallied")
"""It has just rallied, and may face any way."""
FACED = SetOf("faced", str)
"""The ids of the enemies that have taken their test against its fear."""
USED = CountBy("used", str)
"""How often it has used each ability that has a limited number of uses."""
REVEALED = Flag("revealed")
"""It can never hide again."""

WEATHER = Text("weather", str, on=On.TABLE)

DECLARED = Declarations(globals().values())
