"""The command that has armies fought many times over."""

import click

COMMANDS: tuple[click.Command, ...] = ()
