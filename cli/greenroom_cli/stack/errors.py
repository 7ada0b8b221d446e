class CannotStart(Exception):
    """The stack cannot run, for a reason that its user can fix. The message says how."""
