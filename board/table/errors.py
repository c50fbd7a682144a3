"""The one error for input that cannot be read, whichever kind of file it came from."""


class BadInput(Exception):
    """Its text is the whole message for the user: the file or argument, then the cause."""
