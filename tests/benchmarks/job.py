"""What a benchmark is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

JOBS = []


def same_numbers(ours, theirs):
    """Whether a peer's number, or its numbers in node order, are ours."""
    if isinstance(ours, Mapping):
        ours, theirs = list(ours.values()), list(theirs)
    return np.allclose(ours, theirs, rtol=1e-6, atol=1e-12)


@dataclass
class Job:
    """One call on one input. Making a Job registers it."""

    name: str
    #: A description for `inputs.load`; or a function that makes the input; or None.
    graph: str | Callable | None
    #: ``call(G)``, timed with the backend on and again with it off.
    call: Callable
    #: ``{peer: function(module, its graph)}``. Another name is a rival given ``(None, G)``.
    peers: dict[str, Callable] = field(default_factory=dict)
    #: The edge attribute that the peers' graphs carry.
    weight: str | None = None
    #: How many times faster than the best peer, or without peers than networkx, it must be.
    target: float | None = None
    #: ``agree(our result, a peer's)``; None where they do not compute the same thing.
    agree: Callable | None = same_numbers
    #: Whether networkx has the function.
    in_networkx: bool = True
    #: ``sample(G, nodes)`` does networkx's work for a few sources, to extrapolate from.
    sample: Callable | None = None
    #: Whether a peer's time includes making its graph.
    peer_converts: bool = False
    #: Whether a peer keeps its answer in its graph, and so needs a new one for each run.
    peer_uses_up_graph: bool = False
    #: Whether it runs only with ``--all``, or when named.
    extra: bool = False

    def __post_init__(self):
        JOBS.append(self)
