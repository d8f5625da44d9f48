"""A water network, with WNTR: its topology, and the customers that each broken pipe cuts off."""

import networkx as nx
import wntr

network = wntr.network.WaterNetworkModel("ky10")
D = network.to_graph(link_weight=network.query_link_attribute("length"))
U = D.to_undirected()
G = nx.Graph(U)
sources = network.reservoir_name_list + network.tank_name_list

results = {
    "density": nx.density(D),
    "dead ends": wntr.metrics.terminal_nodes(D),
    "bridges": wntr.metrics.bridges(D),
    "cut nodes": list(nx.articulation_points(U)),
    "diameter": nx.diameter(U),
    "supply distance": nx.multi_source_dijkstra_path_length(U, sources),
    "betweenness": nx.betweenness_centrality(G, k=200, seed=0),
    "loops": len(nx.cycle_basis(G)),
}

results["cut off"] = {}
for name in network.pipe_name_list[::10]:
    pipe = network.get_link(name)
    damaged = U.copy()
    damaged.remove_edge(pipe.start_node_name, pipe.end_node_name, name)
    dry = [part for part in nx.connected_components(damaged) if part.isdisjoint(sources)]
    results["cut off"][name] = sum(map(len, dry))

layouts = {"zone": nx.kamada_kawai_layout(nx.ego_graph(G, sources[0], radius=20), weight=None)}
