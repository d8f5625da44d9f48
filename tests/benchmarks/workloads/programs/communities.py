"""Community detection: compare methods on coauthors, with cdlib and python-louvain."""

import os

import community as community_louvain
import networkx as nx
from cdlib import NodeClustering, evaluation

path = os.path.join(os.environ["NX_SPATIAL_DATA"], "ca-CondMat.txt.gz")
G = nx.read_edgelist(path, nodetype=int)
G.remove_edges_from(list(nx.selfloop_edges(G)))
G = nx.k_core(G, 12)
G = G.subgraph(max(nx.connected_components(G), key=len)).copy()
G = nx.convert_node_labels_to_integers(G, label_attribute="author")

partition = community_louvain.best_partition(G, random_state=1)
found = {
    "louvain": nx.utils.groups(partition).values(),
    "fluid": nx.community.asyn_fluidc(G, 20, seed=1),
    "propagation": nx.community.label_propagation_communities(G),
}

results, clusterings = {}, {}
for method, groups in found.items():
    clustering = clusterings[method] = NodeClustering([sorted(c) for c in groups], G, method)
    results[method] = {
        "communities": clustering.communities,
        "modularity": evaluation.newman_girvan_modularity(G, clustering).score,
        "density": evaluation.internal_edge_density(G, clustering).score,
        "conductance": evaluation.conductance(G, clustering).score,
    }
results["agreement"] = evaluation.normalized_mutual_information(
    clusterings["louvain"], clusterings["fluid"]
).score

overview = community_louvain.induced_graph(partition, G)
layouts = {"overview": nx.spring_layout(overview, seed=1)}
