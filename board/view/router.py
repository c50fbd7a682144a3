"""Opens the screen that a route leads to. This is the only module that knows every screen.

Each is imported when it is first shown, so that the menu does not wait for libraries that it does not use.
"""

from typing import assert_never

from board.view import routes
from board.view.app import App


def open_route(app: App, route: routes.Route) -> None:
    match route:
        case routes.ToMenu():
            from board.view.screens.menu import MenuScreen

            app.show(MenuScreen(app))
        case routes.ToNewBattle(rules, army, back):
            from board.view.screens.new_battle import NewBattleScreen

            app.show(NewBattleScreen(app, rules, army, back))
        case routes.ToBattle(game, autosave, retake):
            from board.view.battle.screen import BattleScreen

            app.show(BattleScreen(app, game, autosave, retake))
        case routes.ToReplay(game, viewer, running):
            from board.view.replay.screen import ReplayScreen

            app.show(ReplayScreen(app, game, viewer, running))
        case routes.ToArmyBuilder(rules, army):
            from board.view.armies.screen import BuilderScreen

            BuilderScreen(app, rules).open(army)
        case routes.ToProposedSwap(before, after, trials):
            from board.view.armies.screen import BuilderScreen

            BuilderScreen(app, before.referee.name, trials).show_swap(before, after)
        case routes.ToTrials(rules, army, builder, past):
            from board.view.trials.screen import TrialsScreen

            app.show(trials_screen := TrialsScreen(app, rules, army, builder))
            if past:
                trials_screen.reopen(past)
        case routes.ToLab(rules, troops):
            from board.view.lab.screen import LabScreen

            app.show(LabScreen(app, rules, troops))
        case routes.ToEditor():
            from board.view.editor.screen import open_editor

            open_editor(app, route)
        case routes.ToLessons():
            from board.view.lessons.lesson_list import LessonListScreen

            app.show(LessonListScreen(app))
        case routes.ToLesson(script, playing):
            from board.view.lessons.lesson_list import show_lesson

            show_lesson(app, script, playing)
        case routes.ToLessonEditor():
            from board.view.lessons.editor import LessonEditorScreen

            app.show(LessonEditorScreen(app, route))
        case routes.ToJoust(joust, autosave) if joust:
            from board.view.joust.screen import JoustScreen

            app.show(JoustScreen(app, joust, autosave))
        case routes.ToJoust():
            from board.view.joust.entry import JoustEntryScreen

            app.show(JoustEntryScreen(app))
        case routes.ToDroppedFile(path):
            from board.view.screens.dropped_files import open_dropped

            open_dropped(app, path)
        case routes.ToCrash(error):
            from board.view.screens.crash import recover

            recover(app, error)
        case routes.ToExit():
            from board.view.dialogs.unsaved import quit_once_saved

            quit_once_saved(app)
        case _:
            assert_never(route)
