"""Graphs as the input of each reader."""

import io
import tempfile
from hashlib import sha256
from pathlib import Path

import networkx as nx

WRITERS = {
    "edgelist": nx.write_edgelist,
    "weighted_edgelist": nx.write_weighted_edgelist,
    "adjlist": nx.write_adjlist,
    "gml": nx.write_gml,
    "graphml": nx.write_graphml_xml,
}
_FOLDER = tempfile.TemporaryDirectory()


def written(G, form):
    """The bytes of G's file in one of the formats of `WRITERS`."""
    file = io.BytesIO()
    WRITERS[form](G, file)
    return file.getvalue()


def saved(content):
    """The path of a file with these bytes, which lasts as long as the process."""
    path = Path(_FOLDER.name, sha256(content).hexdigest())
    path.write_bytes(content)
    return path


def reader_arguments(name, G):
    """The argument from which a reader makes G, with numbered nodes; none for other functions."""
    verb, _, form = name.partition("_")
    if name != "node_link_graph" and not (verb in ("read", "parse") and form in WRITERS):
        return {}
    G = nx.convert_node_labels_to_integers(G)
    for attributes in G.nodes.values():
        attributes.pop("pos", None)  # GraphML has no tuples.
    if name == "node_link_graph":
        return {"data": nx.node_link_data(G)}
    content = written(G, form)
    if verb == "read":
        return {"path": saved(content)}
    if form == "graphml":
        return {"graphml_string": content.decode()}
    return {"lines": content.decode().splitlines()}
