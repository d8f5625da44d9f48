"""Real networks, read from the files in the folder that ``NX_SPATIAL_DATA`` names.

The manual's page of benchmarks says where each file is published. The order of nodes and edges
is part of each graph, since it decides ties and affects timings.
"""

import gzip
import os
import re
from pathlib import Path

import networkx as nx
import numpy as np

LONGITUDE_LATITUDE = "epsg:4326"


class Unavailable(Exception):
    """An input is not on this machine."""


def path_of(name):
    folder = os.environ.get("NX_SPATIAL_DATA")
    if not (folder and Path(folder, name).is_file()):
        raise Unavailable(f"NX_SPATIAL_DATA does not name a folder with {name}")
    return Path(folder, name)


def _text_of(name):
    return gzip.decompress(path_of(name).read_bytes()).decode()


def _undirected(nodes, pairs, **attributes):
    G = nx.Graph(**attributes)
    G.update(edges=[pair for pair in pairs if pair[0] != pair[1]], nodes=nodes)
    return G


def _giant_component(G):
    """G itself, less its smaller components. A copy of a subgraph would have another order."""
    for component in sorted(nx.connected_components(G), key=len)[:-1]:
        G.remove_nodes_from(component)
    return G


def _from_newman(name):
    """A GML file from Newman's collection. Some repeat edges without declaring a multigraph."""
    text = re.sub(r"\bgraph\s*\[", "graph [ multigraph 1", _text_of(f"{name}.gml.gz"), count=1)
    listed = nx.parse_gml(text, label="id")
    return _undirected(listed.nodes.items(), listed.edges())


def _from_snap(name):
    """An edge list from SNAP, with the nodes sorted."""
    pairs = np.loadtxt(path_of(f"{name}.txt.gz"), dtype=int).tolist()
    return _undirected(sorted({node for pair in pairs for node in pair}), pairs)


def streets_graphml():
    """The text of Manhattan's file, with the names that OSMnx now gives to the coordinates."""
    text = _text_of("streets.graphml.gz")
    for old, new in (("longitude", "x"), ("latitude", "y")):
        text = text.replace(f'attr.name="{old}"', f'attr.name="{new}"')
    return text


def streets():
    """Manhattan as a MultiDiGraph. `x`, `y` and `length` are floats, and the rest is text."""
    G = nx.parse_graphml(streets_graphml(), node_type=int, force_multigraph=True)
    G.graph = {"crs": LONGITUDE_LATITUDE}
    for attributes in G.nodes.values():
        attributes.update({axis: float(attributes[axis]) for axis in "xy"})
    for attributes in G.edges.values():
        attributes.update(length=float(attributes["length"]))
    return G


def streets_undirected():
    """Manhattan as a connected Graph, with the shortest street between each pair of corners."""
    directed = streets()
    corners = [(node, {axis: at[axis] for axis in "xy"}) for node, at in directed.nodes.items()]
    G = _undirected(corners, directed.edges(), **directed.graph)
    for (u, v), attributes in G.edges.items():
        both_ways = [*directed[u].get(v, {}).values(), *directed[v].get(u, {}).values()]
        attributes["length"] = min(street["length"] for street in both_ways)
    return _giant_component(G)


def state_roads(name="NY"):
    """The roads of "NY" or "FLA". The files have no lengths, so `length` is seeded."""
    pairs = np.loadtxt(path_of(f"roads-{name}.gr.xz"), dtype=int, comments=("c", "p")) - 1
    lengths = np.random.default_rng(0).uniform(30, 230, size=len(pairs)).tolist()
    G = nx.Graph()
    G.add_nodes_from(range(pairs.max() + 1))
    for (u, v), length in zip(pairs.tolist(), lengths, strict=True):
        G.add_edge(u, v, length=length)
    return G


def polblogs():
    """Political blogs. A node's `value` is its side: 0 on the left, and 1 on the right."""
    return _giant_component(_from_newman("polblogs"))


def power_grid():
    return _from_newman("power")


def celegans():
    return _from_newman("celegansneural")


def facebook():
    return _from_snap("facebook_combined")


def condmat():
    return _giant_component(_from_snap("ca-CondMat"))


def airlines():
    """OpenFlights' routes, for tests alone, from the arrays `names`, `pos` and `edges`."""
    with np.load(path_of("openflights.npz")) as stored:
        codes, positions, pairs = stored["names"], stored["pos"].tolist(), stored["edges"]
    attributes = [dict(zip("xy", position, strict=True)) for position in positions]
    airports = zip(codes.tolist(), attributes, strict=True)
    return _undirected(airports, codes[pairs].tolist(), crs=LONGITUDE_LATITUDE)


def fungus(name):
    """A fungal network, for tests alone, from the arrays ``<name>/pos`` and ``<name>/edges``."""
    with np.load(path_of("fungal.npz")) as stored:
        attributes = [{"pos": tuple(position)} for position in stored[f"{name}/pos"].tolist()]
        return _undirected(enumerate(attributes), stored[f"{name}/edges"].tolist())
