"""The command that opens a lesson."""

import click

COMMANDS: tuple[click.Command, ...] = ()
