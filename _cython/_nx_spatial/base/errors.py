"""The exception by which a call is left to networkx. It imports nothing."""


class Declined(NotImplementedError):
    """Leaves a call to networkx. The message gives the reason."""
