"""Starts Sand Table from a checkout: `python main.py` is the same as `sandtable`."""

from board.cli import main

if __name__ == "__main__":
    main()
