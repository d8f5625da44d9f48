"""A course notebook: who is read among political blogs, and how divided the two sides are."""

import os

import networkx as nx
import pandas as pd

path = os.path.join(os.environ["NX_SPATIAL_DATA"], "polblogs.gml.gz")
D = nx.DiGraph(nx.read_gml(path))
D.remove_edges_from(list(nx.selfloop_edges(D)))
D.remove_nodes_from(list(nx.isolates(D)))
D = D.subgraph(max(nx.weakly_connected_components(D), key=len)).copy()

side = nx.get_node_attributes(D, "value")
table = pd.DataFrame({"side": side, "links": dict(D.in_degree()), "rank": nx.pagerank(D)})
results = {
    "by side": table.groupby("side").mean().to_dict(),
    "reciprocity": nx.reciprocity(D),
    "strong components": sorted(map(len, nx.strongly_connected_components(D))),
    "reach": nx.single_source_shortest_path_length(D.reverse(), table["links"].idxmax()),
}

G = D.to_undirected()
results["mixing"] = nx.attribute_assortativity_coefficient(G, "value")
results["transitivity"] = nx.transitivity(G)
results["cores"] = nx.core_number(G)
results["brokers"] = nx.betweenness_centrality(G, k=50, seed=1)
for value in (0, 1):
    camp = G.subgraph(blog for blog in G if side[blog] == value)
    results[f"density {value}"] = nx.density(camp)

core = nx.k_core(G, 32)
layouts = {"core": nx.kamada_kawai_layout(core)}
nx.set_node_attributes(core, table["rank"].to_dict(), "rank")
nx.write_gexf(core, "core.gexf")
