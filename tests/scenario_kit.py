"""Small scenarios, written as a player would write them."""

import tomllib
from pathlib import Path

from board.engine.battle import Battle
from board.engine.orders import Answer, EndPhase
from board.files.scenarios import scenario_of

FOOT = {
    "book-of-war": "6 Light Infantry",
    "book-of-war-2023": "6 Light Foot",
    "chainmail": "6 Heavy Foot",
    "chainmail-man": "3 x sword",
}
BOWS = {
    "book-of-war": "6 Archers",
    "book-of-war-2023": "6 Archers",
    "chainmail": "6 Longbowmen",
    "chainmail-man": "longbow",
}


def scenario(red, blue, rules="book-of-war", top="", table="open-field"):
    """The open field is 48 by 36 inches. In the units, FOOT and BOWS stand for a game's own."""
    text = f"""rules = "{rules}"\nmap = "{table}"\nfirst = "red"\n{top}
        [red]\nunits = [{red}]\n[blue]\nunits = [{blue}]"""
    text = text.replace("FOOT", f'"{FOOT[rules]}"').replace("BOWS", f'"{BOWS[rules]}"')
    return scenario_of(tomllib.loads(text), Path("test.toml"), [])


def begun(*arguments, seed=1, **keywords):
    return Battle(scenario(*arguments, **keywords).opening(seed))


def pass_until(game, turn):
    """Nobody does anything until that turn begins, or the battle ends."""
    while game.state.clock.turn < turn and not game.state.result:
        asking = game.state.asking
        game.give(Answer((asking.question.standing,)) if asking else EndPhase())
