"""Flows and cuts."""

import random

import networkx as nx
from hypothesis import strategies as st
from networkx.algorithms import flow

from tests.differential.cases import case
from tests.differential.graphs import WEIGHTS, graphs, nodes_of, weight_names

MOSTLY_SIMPLE = (*[nx.DiGraph, nx.Graph] * 5, nx.MultiGraph)
FOLLOWED = [
    {},
    {},
    {"flow_func": flow.preflow_push, "global_relabel_freq": 3},
    {"flow_func": flow.preflow_push, "global_relabel_freq": None},
    {"flow_func": flow.edmonds_karp},
    {"flow_func": flow.edmonds_karp, "cutoff": 2},
]
OTHERS = [flow.dinitz, flow.boykov_kolmogorov, flow.shortest_augmenting_path, flow.preflow_push]
WHOLE = ("int", "zeros", "numpy int")
#: Their sums are exact. With other costs networkx's simplex need not end.
COSTS = (*WHOLE, "mixed", "missing", "negative")


def ends_of(draw, G):
    ends = draw(st.permutations(list(G)))[:2]
    if len(ends) < 2 or draw(st.integers(0, 9)) == 9:
        return draw(nodes_of(G)), draw(nodes_of(G))
    return ends


@case("maximum_flow", "minimum_cut")
def source_and_sink(draw):
    G = draw(graphs(classes=MOSTLY_SIMPLE))
    if not nx.is_frozen(G) and (step := draw(st.sampled_from([0, 2, 5]))):
        for *_, data in list(G.edges(data=True))[::step]:
            data.clear()
    return (G, *ends_of(draw, G)), {"capacity": "weight", **draw(st.sampled_from(FOLLOWED))}


@case("maximum_flow_value", "minimum_cut_value")
def any_method(draw):
    if draw(st.integers(0, 3)) < 3:
        return source_and_sink(draw)
    G = draw(graphs(classes=MOSTLY_SIMPLE, weights=WHOLE))
    return (G, *ends_of(draw, G), "weight", draw(st.sampled_from(OTHERS))), {}


@case("gomory_hu_tree")
def all_cuts(draw):
    flow_func = draw(st.sampled_from([None] * 8 + OTHERS))
    weights = WHOLE if flow_func else tuple(WEIGHTS)
    G = draw(graphs(classes=(*[nx.Graph] * 9, nx.MultiGraph), weights=weights, max_nodes=14))
    return (G, "weight", flow_func), {}


@case("stoer_wagner")
def whole_graph(draw):
    return (draw(graphs(classes=(nx.Graph,))), draw(weight_names)), {}


def with_capacities(draw, classes):
    G, rng = draw(graphs(classes=classes, weights=COSTS)), random.Random(draw(st.integers(0, 999)))
    capacity = WEIGHTS[draw(st.sampled_from([*WHOLE, "mixed", "missing", "tenths", "float"]))]
    for *_, data in G.edges(data=True):
        if (value := capacity(rng)) is not None:
            data["capacity"] = value
    return G, rng


@case("network_simplex", "min_cost_flow", "min_cost_flow_cost")
def supplies_and_demands(draw):
    G, rng = with_capacities(draw, (*[nx.DiGraph, nx.MultiDiGraph] * 5, nx.Graph))
    for u in list(G)[:: rng.choice([3, 9])]:
        v, amount = rng.choice([u, *sorted(nx.descendants(G, u), key=str)]), rng.choice([1, 0.25])
        for node, demand in (u, -amount), (v, amount):
            G.nodes[node]["demand"] = G.nodes[node].get("demand", 0) + demand
    return (G,), {}


@case("max_flow_min_cost")
def cheapest_maximum(draw):
    G, _ = with_capacities(draw, MOSTLY_SIMPLE)
    return (G, *ends_of(draw, G)), {}
