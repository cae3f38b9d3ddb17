"""Why the embedded server cannot run."""


class CannotStart(Exception):
    """The embedded server cannot run. The message is one sentence that says what to do."""


class GamesLost(CannotStart):
    """The data directory has held games, and cannot give them. A restore mends that."""
