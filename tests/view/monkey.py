"""A seeded monkey that clicks, drags, types and resizes, and reads what is put on the screen."""

import random
import re
from collections import Counter
from contextlib import contextmanager
from functools import partial
from unittest import mock

import pygame

from board.bot.player import fight
from board.bot.players.reckless import Reckless
from board.engine.battle import HUMAN, Battle
from board.engine.games import REFEREES
from board.files.locations import SCENARIOS
from board.files.saves import Game
from board.files.scenarios import read_scenario
from board.table.sides import Side
from board.table.terrain import Ground
from board.view import routes
from board.view.battle.table_screen import TableScreen
from board.view.pen import Pen
from board.view.screens.gallery import ready_battles
from board.view.start_battle import start_scenario
from tests.view.player import Player

SIZES = (1280, 720), (1024, 768), (900, 520), (640, 360), (700, 900), (200, 120), (1, 1)
KEYS = [
    *(pygame.K_SPACE, pygame.K_RETURN, pygame.K_TAB) * 3,
    *(pygame.K_ESCAPE, pygame.K_BACKSPACE, pygame.K_DELETE, pygame.K_HOME, pygame.K_END),
    *(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_PAGEDOWN, pygame.K_PAGEUP),
    *(pygame.K_F1, pygame.K_F5, pygame.K_PLUS, pygame.K_MINUS),
    *map(ord, "adeghnprsyz1236"),
]
WORDS = (
    "0",
    "7",
    "-3",
    "99999999999",
    "1e999",
    "nan",
    "½",
    " ",
    "Élan",
    "騎士",
    "<b>&",
    "%s{0}",
    "=1+1",
    "ab " * 40,
)
LEAVING = "Main menu", "Test the balance", "Quit", "Leave", "Load", "Concede"
INTERNAL = re.compile(
    r"\b(red|blue)-\d|\b[a-z]+_[a-z]+\b|<[\w.]+[ :]|\w\((\w+=|')|\b(book-of-war|chainmail-man)\b"
)
"""A unit's id, a key, or the way that Python prints something."""


def battle(app, luck, rules, **fixed_options):
    """A ready battle, with its options and its players chosen at random."""
    scenario = luck.choice(ready_battles(REFEREES[rules])).scenario
    if not scenario.opening(0).setup.has_creatures:
        options = {option.key: luck.choice(list(option.choices)) for option in scenario.referee.options}
        scenario = scenario._replace(options=options)
    scenario = scenario._replace(options={**scenario.options, **fixed_options})
    players = luck.sample([HUMAN, HUMAN, "reckless"], 2)
    start_scenario(app, scenario, dict(zip(Side, players, strict=True)))


def editor(app, luck):
    ready = luck.choice(ready_battles(luck.choice(list(REFEREES.values()))))
    app.go(routes.ToEditor(scenario=ready.scenario))


def written_orders(app, luck):
    battle(app, luck, luck.choice(["chainmail", "chainmail-man"]), turn_sequence="simultaneous")


def siege(app, luck):
    """A ready siege, from the turn in which its equipment has reached the walls."""
    name, turn = luck.choice(
        [("the-breach", 0), ("the-breach", 5), ("giants-at-the-gate", 3), ("escalade", 3)]
    )
    battle = Battle(read_scenario(SCENARIOS.find(name)).opening(luck.randrange(100)))
    orders = fight(battle, {side: Reckless() for side in Side})
    while battle.state.clock.turn < turn and not battle.state.result:
        next(orders)
    players = dict(zip(Side, luck.sample([HUMAN, HUMAN, "reckless"], 2), strict=True))
    app.go(routes.ToBattle(Game(battle, players)))


def refereed_battle(app, luck):
    battle(app, luck, luck.choice(list(REFEREES)))
    app.screens[0].gestures.refereeing = True


STARTS = {
    **{rules: partial(battle, rules=rules) for rules in REFEREES},
    "written-orders": written_orders,
    "siege": siege,
    "menu": lambda app, luck: app.go(routes.ToMenu()),
    "new-battle": lambda app, luck: app.go(routes.ToNewBattle(luck.choice(list(REFEREES)))),
    "armies": lambda app, luck: app.go(routes.ToArmyBuilder(luck.choice(list(REFEREES)))),
    "trials": lambda app, luck: app.go(routes.ToTrials(luck.choice(list(REFEREES)))),
    "editor": editor,
    "referee": refereed_battle,
    "lab": lambda app, luck: app.go(routes.ToLab()),
    "lessons": lambda app, luck: app.go(routes.ToLessons()),
    "joust": lambda app, luck: app.go(routes.ToJoust()),
}


@contextmanager
def reading():
    """Gives the set of all the texts that are drawn meanwhile."""
    texts, text = set(), Pen.text

    def noting(pen, words, *others, **anchor):
        texts.add(words)
        return text(pen, words, *others, **anchor)

    with mock.patch.object(Pen, "text", noting):
        yield texts


class Monkey(Player):
    def __init__(self, start, seed):
        super().__init__(size=SIZES[2], seed=seed)
        self.luck, self.seen = random.Random(f"{start} {seed}"), Counter()
        self.app.preferences.lettering = self.luck.choice([1, 1.2])
        STARTS[start](self.app, self.luck)
        self.wait()

    def play(self, steps):
        """Returns any internal names that it saw. It opens no browser."""
        tricks = {
            self._press: 9,
            self._click: 4,
            self._drag: 6,
            self._lay_terrain: 1,
            self._key: 5,
            self._type: 1,
            self._scroll: 1,
            self._pause: 4,
            self._interrupt: 1,
            self._resize: 0.3,
            self._close: 0.1,
        }
        with reading() as texts, mock.patch("webbrowser.open"):
            try:
                for trick in self.luck.choices(list(tricks), list(tricks.values()), k=steps):
                    if self.app.running:
                        trick()
                        self.seen[type(self.top).__name__] += 1
            finally:
                self.app.quit()
                self.app.autosaves.finish()
        paths = re.compile(r"\S*[/\\]\S*|\S+\.\w{3,4}\b")
        return sorted(text for text in texts if INTERNAL.search(paths.sub("", text)))

    def _somewhere(self):
        luck, (width, height) = self.luck, self.app.surface.size
        if isinstance(self.screen, TableScreen) and self.state.units and luck.random() < 0.8:
            side = self.screen.controller.acting if luck.random() < 0.6 else luck.choice(list(Side))
            pose = luck.choice(self.state.army(side) or list(self.state.units.values())).block.pose
            return self.pixel(*pose.at(0, -0.2 if luck.random() < 0.7 else luck.uniform(0, 12)))
        return luck.uniform(-5, width + 5), luck.uniform(-5, height + 5)

    def _press(self):
        """It seldom leaves, or it would see little of any one screen."""
        restless = self.luck.random() < 0.05
        spots = [
            hotspot
            for hotspot in self.app.hotspots
            if hotspot.action and (restless or not hotspot.label.startswith(LEAVING))
        ]
        spot = self.luck.choice(spots) if spots else None
        if spot and (spot.label not in ("Back", "Begin") or self.luck.random() < 0.15):
            self.click(spot.rect.center)

    def _click(self):
        self.click(self._somewhere())
        self.wait()

    def _drag(self):
        pygame.key.set_mods(self.luck.choice([0, 0, 0, 0, pygame.KMOD_SHIFT, pygame.KMOD_CTRL]))
        self.drag(self._somewhere(), self._somewhere(), self.luck.choice([1, 1, 1, 1, 1, 2, 3]))
        pygame.key.set_mods(0)

    def _lay_terrain(self):
        """A palette's swatches are dragged, not pressed."""
        if swatches := [spot for spot in self.app.hotspots if spot.label.lower() in list(Ground)]:
            self.drag(self.luck.choice(swatches).rect.center, self._somewhere())

    def _key(self):
        key, mod = self.luck.choice(KEYS), self.luck.choice([0, 0, 0, pygame.KMOD_CTRL])
        self.key(key, mod, chr(key) if 32 <= key < 127 and not mod else "")

    def _type(self):
        self.send(pygame.TEXTINPUT, text=self.luck.choice(WORDS))
        self.wait()

    def _scroll(self):
        self.point(self._somewhere())
        self.send(pygame.MOUSEWHEEL, x=0, y=self.luck.choice([-9, -1, 1, 3]))

    def _pause(self):
        for _ in range(3):
            self.wait(self.luck.choice([0.05, 0.3, 2]))

    def _interrupt(self):
        """Something else happens in the middle of a drag."""
        self.hold(self._somewhere(), self._somewhere())
        self.luck.choice([self._key, self._key, self._scroll, self._pause])()
        self.let_go()

    def _resize(self):
        size = self.luck.choice(SIZES)
        self.app.window.resize(size)
        self.send(pygame.VIDEORESIZE, size=size, w=size[0], h=size[1])
        if size[0] < 640:
            self._click()
            self._resize()

    def _close(self):
        self.send(pygame.QUIT)
        self.app.running = True
