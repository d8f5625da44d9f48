"""The rule for values by node, in the forms that users have them in.

None, NaN and pandas' NA all mean that a node has no value. A key that is no node is an error.
Amounts for one node add up; other values may name a node only once.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from itertools import islice
from math import inf, nan
from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.core.arguments import is_labelled
from nx_spatial.core.types import Floats, Node


def _is_missing(value: Any) -> bool:
    if isinstance(value, float | np.floating):
        return bool(value != value)
    return value is None or type(value).__name__ == "NAType"


def labelled_items(name: str, given: Any) -> list[tuple[Any, Any]]:
    """The keys and values of a mapping, a Series, a view or pairs; None for a missing value."""
    if hasattr(given, "columns"):
        raise TypeError(f"{name} must be one column of the table, indexed by node")
    items = given.items() if hasattr(given, "items") else given
    return [(key, None if _is_missing(value) else value) for key, value in items]


def unique_values(name: str, given: Any) -> dict[Any, Any]:
    """`labelled_items` as a dict, for values that cannot be added up."""
    items = labelled_items(name, given)
    if len(table := dict(items)) < len(items):
        key, count = Counter(key for key, _ in items).most_common(1)[0]
        raise ValueError(
            f"{name} has {count} entries for {key!r}; make them one, as with "
            f"{name}.groupby(level=0).sum()"
        )
    return table


def refuse_strays(
    name: str, keys: Iterable[Any], known: Collection[Any], kind: str = "node"
) -> None:
    """Raise an error if a key is not among the `known` nodes, or edges."""
    if strays := [key for key in keys if key not in known]:
        raise nx.NetworkXError(
            f"{len(strays):,} of the keys of {name} name no {kind} of the graph, such as "
            f"{strays[:3]}, where its {kind}s are like {[*islice(known, 3)]}; correct them or "
            "leave them out"
        )


def node_values(nodes: list[Node], name: str, given: Any) -> list[Any]:
    """The one value that the labelled argument `name` gives each node, or None."""
    table = unique_values(name, given)
    refuse_strays(name, table, dict.fromkeys(nodes))
    return list(map(table.get, nodes))


def node_amounts(G: nx.Graph, name: str, given: Any) -> Floats:
    """How much the argument `name` puts at each node, from an attribute or by node, or 0."""
    labelled = is_labelled(given) or hasattr(given, "items")
    items = []
    if labelled:
        items = labelled_items(name, given)
        refuse_strays(name, (node for node, _ in items), G)
    elif isinstance(given, Hashable):
        items = labelled_items(name, ((node, data.get(given)) for node, data in G.nodes(data=True)))
    present = [item for item in items if item[1] is not None]
    if not present and not labelled and not isinstance(given, str):
        kind = type(given).__name__
        raise TypeError(f"{name} must be an attribute name or a mapping by node, not {kind}")
    if not present and G:
        what = f"a value in {name}" if labelled else f"{given!r}, the attribute that {name} names"
        raise nx.NetworkXError(f"no node of the graph has {what}")

    totals = dict.fromkeys(G, 0.0)
    for node, value in present:
        try:
            amount = float(value)
        except (TypeError, ValueError, OverflowError):
            amount = -inf
        if amount == amount:  # A file keeps NaN as text.
            totals[node] += amount if amount >= 0 else nan
        if not totals[node] < inf:
            raise nx.NetworkXError(
                f"node {node!r} has the {name.removeprefix('node_')} {value!r}; it must be a "
                "finite number, not negative"
            )
    return np.fromiter(totals.values(), np.float64, len(totals))
