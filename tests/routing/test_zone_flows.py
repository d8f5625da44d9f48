"""Trips between zones give the same flows on the hierarchy as by plain searches."""

import math
from unittest import mock

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nx_spatial
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.engines.assignment import loading
from nx_spatial.engines.assignment import zones as zone_engine
from tests.routing.test_flows import (
    assert_same,
    every_class,
    plain_flows,
    reporting,
    small_case,
    streets,
)

seeds = given(st.integers(0, 2**32))
quick = settings(max_examples=8, deadline=None, derandomize=True)


def assigned(G, trips, closed=(), *, origins_from=1):
    """The flows, and whether any origin was left to the plain search."""
    with (
        mock.patch.object(tuning, "trips_hierarchy_origins", origins_from),
        mock.patch.object(tuning, "trips_hierarchy_zone_share", 1),
        mock.patch.object(loading, "_States", wraps=loading._States) as plain,
    ):
        flows = reporting(nx_spatial.assign_flows, G, trips, weight="length", no_through=closed)
    return flows, plain.called


@every_class
@quick
@seeds
def test_flows_are_those_of_the_listed_paths(kind, seed):
    G, trips, closed, _ = small_case(kind, seed)
    for *_, data in G.edges(data=True):
        data.update(tenths=data["tenths"] or 1, length=data["length"] or 0.1)
    flows, _ = assigned(G, trips, closed)
    expected, unrouted = plain_flows(G, trips, closed)
    assert_same(flows, expected)
    assert flows.unrouted == unrouted


@every_class
@pytest.mark.parametrize("lengths", [(1,), (0.1, 0.2, 0.3), (1, 1 + 3e-9, 2 - 1e-8, 2)])
@quick
@seeds
def test_both_methods_share_trips_among_the_same_routes(kind, lengths, seed):
    G, rng = streets(kind, 12, seed, lengths)
    zones = rng.sample(list(G), 10)
    trips = {(s, t): rng.randint(1, 9) for s in zones for t in zones[: 8 + seed % 3]}
    closed = zones[: seed % 2 * 4]
    flows, _ = assigned(G, trips, closed)
    expected, _ = assigned(G, trips, closed, origins_from=math.inf)
    assert_same(flows, expected)
    assert flows.unrouted == expected.unrouted


@pytest.mark.parametrize(("excess", "is_left"), [(0, False), (1e-10, True), (0.5, False)])
def test_only_a_near_tie_is_left_to_the_plain_search(excess, is_left):
    G = nx.cycle_graph(4)
    nx.set_edge_attributes(G, 1, "length")
    G[0][1]["length"] += excess
    flows, was_left = assigned(G, {(0, 2): 10})
    assert (flows[0, 1], was_left) == (5 if excess < 0.1 else 0, is_left)


@every_class
@pytest.mark.parametrize("lengths", [(1,), (0.1, 0.2, 0.3), (1, 1 + 3e-9, 2 - 1e-8, 2)])
@quick
@seeds
def test_scattered_trips_use_the_hierarchy_if_they_are_long(kind, lengths, seed):
    G, rng = streets(kind, 12, seed, lengths)
    trips = {tuple(rng.sample(list(G), 2)): rng.randint(1, 9) for _ in range(60)}
    results = []
    for reach in (0, math.inf):
        with (
            mock.patch.object(tuning, "trips_hierarchy_reach", reach),
            mock.patch.object(zone_engine, "TripSweeper", wraps=zone_engine.TripSweeper) as sweeper,
        ):
            results.append(assigned(G, trips)[0])
        assert sweeper.called == (reach == 0)
    assert_same(*results)
    assert results[0].unrouted == results[1].unrouted
