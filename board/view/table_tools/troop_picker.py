"""The list from which the type of a new unit is picked."""

from collections.abc import Callable, Iterable
from functools import partial

from board.armies.roster import heading_of, price_of_one, roster_of, type_name
from board.engine.referee import Referee
from board.files.my_types import OWN_HEADING, with_my_types
from board.view.app import App
from board.view.widgets.list_dialog import ListDialog, ListItem
from rules.profiles import Profile


def pick_troop(
    app: App, title: str, referee: Referee, own: Iterable[Profile], picked: Callable[[Profile], object]
) -> None:
    """Offers some types that are in play, then those of the player's store, and then the game's roster."""
    mine = with_my_types(referee, list(own))
    items = [
        ListItem(
            type_name(troop),
            partial(picked, troop),
            f"{price_of_one(troop):g} each",
            OWN_HEADING if troop in mine else heading_of(troop),
        )
        for troop in dict.fromkeys((*mine, *roster_of(referee)))
    ]
    app.show(ListDialog(app, title, items))
