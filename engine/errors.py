"""The one kind of error that is meant for the user."""


class InputError(ValueError):
    """Input that cannot be used, with a message that says what to change.

    Pages show this message as advice. Any other exception is a defect, and is logged.
    """
