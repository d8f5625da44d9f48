"""The readers and the GraphML writer, on real networks, from and to memory."""

import gzip
import io
from functools import partial

import networkx as nx

from tests import networks
from tests.benchmarks.job import Job
from tests.documents import written


def content_of(name):
    return gzip.decompress(networks.path_of(f"{name}.gz").read_bytes())


def facebook_as(form):
    G = networks.facebook()
    nx.set_edge_attributes(G, {edge: i / 8 for i, edge in enumerate(G.edges)}, "weight")
    return nx.node_link_data(G) if form == "node_link" else written(G, form)


def reader(label, name, content, /, target=4, **options):
    def read(given):
        return getattr(nx, name)(io.BytesIO(given), **options)

    Job(f"{name}, {label}", content, read, target=target)


reader("Facebook", "read_edgelist", partial(content_of, "facebook_combined.txt"), nodetype=int)
reader("CondMat", "read_edgelist", partial(content_of, "ca-CondMat.txt"), nodetype=int)
reader("Facebook with dicts", "read_edgelist", partial(facebook_as, "edgelist"))
reader("Facebook", "read_weighted_edgelist", partial(facebook_as, "weighted_edgelist"))
reader("Facebook", "read_adjlist", partial(facebook_as, "adjlist"))
reader("political blogs", "read_gml", partial(content_of, "polblogs.gml"), target=10)
reader("power grid", "read_gml", partial(content_of, "power.gml"), target=10, label="id")
reader("streets", "read_graphml", partial(content_of, "streets.graphml"), node_type=int)
Job("node_link_graph, Facebook", partial(facebook_as, "node_link"), nx.node_link_graph, target=4)
Job(
    "write_graphml, streets",
    lambda: nx.parse_graphml(content_of("streets.graphml")),
    partial(written, form="graphml"),
)
