"""What the window says of a list that it has read in part, or cannot read."""

import pygame

from tests.view.test_builder import Modeller


def test_every_warning_about_a_pasted_list_is_shown():
    player = Modeller()
    player.paste("The Levy\n12 Pikemen (65 pts)\n8 Crossbows (veterans)\nAny advice?\nTotal: 105")
    assert [message.split(":")[0] for message in player.top.messages] == [f"Line {n}" for n in (2, 3, 4, 5)]
    player.key(pygame.K_RETURN)
    assert player.units == [(12, "Pikemen"), (8, "Crossbows")]
    player.screen.draft.resize(0, 13)
    assert not player.screen.draft.army.warnings


def test_every_error_in_a_pasted_list_is_shown():
    player = Modeller()
    player.paste("12 Pikmen\n" * 15)
    assert sum("Did you mean Pikemen" in message for message in player.top.messages) == 15


def test_a_pasted_post_may_name_other_rules():
    player = Modeller()
    player.paste("[b]Game:[/b] Chainmail\n10 Orcs")
    assert player.units == [(10, "Orcs")]
