"""The command that opens a lesson."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from board.cli.options import FILE, check_outputs, force_option
from board.cli.output import print_event, print_table, warn

if TYPE_CHECKING:
    from board.lessons.script import Script


@click.command()
@click.argument("name", metavar="[NAME|FILE]", required=False)
@click.option("--play", is_flag=True, help="Make the moves yourself, instead of watching them.")
@click.option("--text", is_flag=True, help="Print the lesson, or the list of them, with no window.")
@click.option("--html", type=FILE, metavar="FILE", help="Write the lesson as one page to step through.")
@click.option("--gif", type=FILE, metavar="FILE", help="Write the lesson as an animated GIF.")
@force_option
def lesson(
    name: str | None, play: bool, text: bool, html: Path | None, gif: Path | None, force: bool
) -> None:
    """Open the window on a lesson, or on the list of them."""
    from board.files.lessons import LESSONS, bundled_lessons, read_lesson
    from board.lessons.script import Script

    if (html or gif) and not name:
        raise click.UsageError("Name the lesson to write. 'sandtable lesson --text' lists them.")
    script = Script(read_lesson(LESSONS.find(name)), strict=False) if name else None
    warn([*script.lesson.scenario.warnings, *script.warnings] if script else ())
    if script and (html or gif):
        from board.view.report.export_dialog import SLIDES_GIF, SLIDES_PAGE, write_export

        check_outputs(html, gif, force=force)
        write_export(html, script, SLIDES_PAGE)
        write_export(gif, script, SLIDES_GIF)
    if text and script:
        _print(script)
    elif text:
        rows = [
            (key, other.scenario.referee.name, other.scenario.about)
            for key, other in bundled_lessons().items()
        ]
        print_table(["Name", "Rules", "About"], rows)
    elif play or not (html or gif):
        from board.view import routes
        from board.view.launch import launch

        launch(routes.ToLesson(script, play) if script else routes.ToLessons(), {}, None)


def _print(script: "Script") -> None:
    click.echo(script.title)
    for number, played in enumerate(script.played_steps, start=1):
        title = f": {played.title}" if played.title else ""
        click.echo(f"\n--- Step {number}{title}")
        if played.task:
            click.echo(f"Task: {played.task.ask}")
        for event in script.events[played.start : played.end]:
            print_event(event)
        click.echo(click.wrap_text(played.caption, 100, "> ", "> "))
