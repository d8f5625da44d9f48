"""When removals change the order of a set, for results that follow that order.

A removal leaves a hole in CPython's table, and moves nothing. Once more than a quarter of the slots
are holes, ``difference_update`` and ``-=`` rebuild the table, in another order. The new table has
at least two slots for each member, so a set is rebuilt O(log n) times before it is empty.
"""

from struct import calcsize
from typing import Any

from nx_spatial.core.registry import Declined, Limit

UNKNOWN_SETS = Limit("a Python whose sets are rebuilt by another rule than in 3.11 to 3.14")

_EMPTY_BYTES, _SLOT_BYTES, _INLINE_SLOTS = set().__sizeof__(), calcsize("Pn"), 8


def holes_allowed(members: set[Any]) -> int:
    """How many holes the table of this set can have without being rebuilt."""
    slots = (members.__sizeof__() - _EMPTY_BYTES) // _SLOT_BYTES or _INLINE_SLOTS
    return (slots - 1) // 4


def _rule_holds() -> bool:
    """Try the rule on a set whose table shrinks when it is rebuilt."""
    members = set(range(40))
    allowed = holes_allowed(members)
    members.difference_update(range(allowed))
    kept = holes_allowed(members) == allowed
    members.difference_update([allowed])
    return kept and holes_allowed(members) < allowed


_RULE_HOLDS = _rule_holds()


def require_known_sets() -> None:
    """Decline the call unless `holes_allowed` is right for this Python."""
    if not _RULE_HOLDS:
        raise Declined(UNKNOWN_SETS.reason)
