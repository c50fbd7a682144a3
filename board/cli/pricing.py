"""The commands that duel troop types and price them."""

import click

COMMANDS: tuple[click.Command, ...] = ()
