"""`report`, which shows what ran compiled."""

from collections.abc import Iterator
from contextlib import contextmanager

from nx_spatial.backend.table import Report, recording
from nx_spatial.core.registry import exports


@exports
@contextmanager
def report() -> Iterator[Report]:
    """Record each networkx function called inside the block, and whether it ran compiled.

    Time spent in one networkx function called by another counts for the inner one alone, so the
    rows add up. Dispatched and patched calls are counted and timed. The rest of networkx, such as
    ``G.add_edge``, is found by sampling, and its rows have 0 for `calls`. The result has `rows`,
    and `total_seconds` for the whole block. It only watches: `enable` turns the backend on.

    Examples
    --------
    >>> import networkx as nx, nx_spatial
    >>> G = nx.karate_club_graph()
    >>> with nx_spatial.enable(), nx_spatial.report() as seen:
    ...     closeness = nx.closeness_centrality(G)
    >>> [(row.function, row.calls, row.how) for row in seen.rows if row.calls]
    [('closeness_centrality', 1, 'compiled')]
    """
    with recording() as seen:
        yield seen
