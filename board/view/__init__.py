"""The pygame window and still pictures."""

import os

from board.table.errors import BadInput

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

if not getattr(pygame, "IS_CE", False):
    raise BadInput("pygame has replaced pygame-ce. Run: pip install --force-reinstall pygame-ce")
