"""Generated from the decorators by `python -m tests.catalog`. Do not edit."""

# fmt: off
#: The networkx functions that we run: their module, and text for their docstring.
IMPLEMENTED: dict[str, tuple[str, str]] = {
    "adjacency_matrix": (
        "nx_spatial.algorithms.linalg.graphmatrix",
        "Declines: True or False as the weight.",
    ),
    "all_pairs_bellman_ford_path": (
        "nx_spatial.algorithms.shortest_paths.bellman_ford",
        "Declines: a weight function; unusual weights.",
    ),
    "all_pairs_bellman_ford_path_length": (
        "nx_spatial.algorithms.shortest_paths.bellman_ford",
        "Declines: a weight function; unusual weights.",
    ),
    "all_pairs_dijkstra": (
        "nx_spatial.algorithms.shortest_paths.weighted",
        "Declines: a weight function; unusual weights; an unusual cutoff.",
    ),
    "all_pairs_dijkstra_path": (
        "nx_spatial.algorithms.shortest_paths.weighted",
        "Declines: a weight function; unusual weights; an unusual cutoff.",
    ),
    "all_pairs_dijkstra_path_length": (
        "nx_spatial.algorithms.shortest_paths.weighted",
        "Declines: a weight function; unusual weights; an unusual cutoff.",
    ),
    "all_pairs_shortest_path": (
        "nx_spatial.algorithms.shortest_paths.unweighted",
        "",
    ),
    "all_pairs_shortest_path_length": (
        "nx_spatial.algorithms.shortest_paths.unweighted",
        "",
    ),
    "ancestors": (
        "nx_spatial.algorithms.dag",
        "",
    ),
    "articulation_points": (
        "nx_spatial.algorithms.components.biconnected",
        "",
    ),
    "astar_path": (
        "nx_spatial.algorithms.shortest_paths.astar",
        "Declines: a weight function; unusual weights; an unusual cutoff; a heuristic that "
        "gives unusual numbers.",
    ),
    "astar_path_length": (
        "nx_spatial.algorithms.shortest_paths.astar",
        "Declines: a weight function; unusual weights; an unusual cutoff; a heuristic that "
        "gives unusual numbers.",
    ),
    "asyn_fluidc": (
        "nx_spatial.algorithms.community.asyn_fluid",
        "",
    ),
    "asyn_lpa_communities": (
        "nx_spatial.algorithms.community.label_propagation",
        "Declines: a weight function; unusual weights.",
    ),
    "attribute_assortativity_coefficient": (
        "nx_spatial.algorithms.assortativity.correlation",
        "",
    ),
    "average_clustering": (
        "nx_spatial.algorithms.cluster",
        "Declines: a weight function; unusual weights.",
    ),
    "average_degree_connectivity": (
        "nx_spatial.algorithms.assortativity.connectivity",
        "",
    ),
    "average_neighbor_degree": (
        "nx_spatial.algorithms.assortativity.neighbor_degree",
        "",
    ),
    "average_shortest_path_length": (
        "nx_spatial.algorithms.shortest_paths.average",
        "Declines: a weight function; unusual weights; negative, infinite or partly NumPy "
        "weights with a method other than Dijkstra's.",
    ),
    "barabasi_albert_graph": (
        "nx_spatial.algorithms.generators.random_graphs",
        "Raises NetworkXError where networkx would never return.",
    ),
    "barycenter": (
        "nx_spatial.algorithms.distance_measures",
        "Also `centroid`, from networkx 3.7. With `attr` it edits the graph, so it is reached"
        " by the patches or backend=\"spatial\", not by priority. Declines: a weight function; "
        "unusual weights.",
    ),
    "bellman_ford_path": (
        "nx_spatial.algorithms.shortest_paths.bellman_ford",
        "Declines: a weight function; unusual weights.",
    ),
    "bellman_ford_path_length": (
        "nx_spatial.algorithms.shortest_paths.bellman_ford",
        "Declines: a weight function; unusual weights.",
    ),
    "betweenness_centrality": (
        "nx_spatial.algorithms.centrality.betweenness",
        "Declines: a weight function; unusual weights.",
    ),
    "betweenness_centrality_subset": (
        "nx_spatial.algorithms.centrality.betweenness_subset",
        "Declines: a weight function; unusual weights.",
    ),
    "bfs_edges": (
        "nx_spatial.algorithms.traversal.breadth_first_search",
        "",
    ),
    "bfs_layers": (
        "nx_spatial.algorithms.traversal.breadth_first_search",
        "",
    ),
    "biconnected_component_edges": (
        "nx_spatial.algorithms.components.biconnected",
        "",
    ),
    "biconnected_components": (
        "nx_spatial.algorithms.components.biconnected",
        "",
    ),
    "bidirectional_dijkstra": (
        "nx_spatial.algorithms.shortest_paths.weighted",
        "Declines: a weight function; unusual weights.",
    ),
    "bidirectional_shortest_path": (
        "nx_spatial.algorithms.shortest_paths.unweighted",
        "",
    ),
    "bridges": (
        "nx_spatial.algorithms.bridges",
        "",
    ),
    "center": (
        "nx_spatial.algorithms.distance_measures",
        "Uses eccentricity bounds, with or without `usebounds`. Declines: a weight function; "
        "unusual weights; nodes in another order than the adjacency.",
    ),
    "closeness_centrality": (
        "nx_spatial.algorithms.centrality.closeness",
        "Declines: a weight function; unusual weights.",
    ),
    "clustering": (
        "nx_spatial.algorithms.cluster",
        "Declines: a weight function; unusual weights.",
    ),
    "color": (
        "nx_spatial.algorithms.bipartite.basic",
        "",
    ),
    "complement": (
        "nx_spatial.algorithms.operators.unary",
        "Declines: a result whose class has its own constructor or storage.",
    ),
    "compose": (
        "nx_spatial.algorithms.operators.binary",
        "Declines: a result whose class has its own constructor or storage.",
    ),
    "compose_all": (
        "nx_spatial.algorithms.operators.all",
        "Declines: a result whose class has its own constructor or storage.",
    ),
    "configuration_model": (
        "nx_spatial.algorithms.generators.degree_seq",
        "",
    ),
    "connected_components": (
        "nx_spatial.algorithms.components.connected",
        "",
    ),
    "connected_double_edge_swap": (
        "nx_spatial.algorithms.swap",
        "Edits its graph, so it is reached by the patches or backend=\"spatial\", not by "
        "priority. Declines: loops, parallel edges, or a graph that is frozen or has its own "
        "way to add edges.",
    ),
    "connected_watts_strogatz_graph": (
        "nx_spatial.algorithms.generators.random_graphs",
        "",
    ),
    "convert_node_labels_to_integers": (
        "nx_spatial.algorithms.relabel",
        "Declines: a result whose class has its own constructor or storage.",
    ),
    "core_number": (
        "nx_spatial.algorithms.core",
        "",
    ),
    "current_flow_betweenness_centrality": (
        "nx_spatial.algorithms.centrality.current_flow_betweenness",
        "Every solver and dtype gives one exact factorization, in double precision. Memory is"
        " near linear on planar and tree-like graphs; a densely knit core of k nodes takes 8 "
        "k^2 bytes. Declines: a weight function; unusual weights; a dtype that is not a "
        "float.",
    ),
    "current_flow_closeness_centrality": (
        "nx_spatial.algorithms.centrality.current_flow_closeness",
        "Every solver and dtype gives one exact factorization, in double precision. Memory is"
        " near linear on planar and tree-like graphs; a densely knit core of k nodes takes 8 "
        "k^2 bytes. Declines: a weight function; unusual weights; a dtype that is not a "
        "float.",
    ),
    "dag_longest_path": (
        "nx_spatial.algorithms.dag",
        "",
    ),
    "dag_longest_path_length": (
        "nx_spatial.algorithms.dag",
        "",
    ),
    "degree_assortativity_coefficient": (
        "nx_spatial.algorithms.assortativity.correlation",
        "Declines: nodes given as an iterator.",
    ),
    "degree_centrality": (
        "nx_spatial.algorithms.centrality.degree_alg",
        "",
    ),
    "degree_pearson_correlation_coefficient": (
        "nx_spatial.algorithms.assortativity.correlation",
        "",
    ),
    "descendants": (
        "nx_spatial.algorithms.dag",
        "",
    ),
    "descendants_at_distance": (
        "nx_spatial.algorithms.traversal.breadth_first_search",
        "",
    ),
    "dfs_edges": (
        "nx_spatial.algorithms.traversal.depth_first_search",
        "",
    ),
    "dfs_postorder_nodes": (
        "nx_spatial.algorithms.traversal.depth_first_search",
        "",
    ),
    "dfs_preorder_nodes": (
        "nx_spatial.algorithms.traversal.depth_first_search",
        "",
    ),
    "diameter": (
        "nx_spatial.algorithms.distance_measures",
        "Uses eccentricity bounds, with or without `usebounds`. Declines: a weight function; "
        "unusual weights.",
    ),
    "dijkstra_path": (
        "nx_spatial.algorithms.shortest_paths.weighted",
        "Declines: a weight function; unusual weights.",
    ),
    "dijkstra_path_length": (
        "nx_spatial.algorithms.shortest_paths.weighted",
        "Declines: a weight function; unusual weights.",
    ),
    "dijkstra_predecessor_and_distance": (
        "nx_spatial.algorithms.shortest_paths.weighted",
        "Declines: a weight function; unusual weights; an unusual cutoff.",
    ),
    "directed_edge_swap": (
        "nx_spatial.algorithms.swap",
        "Edits its graph, so it is reached by the patches or backend=\"spatial\", not by "
        "priority.",
    ),
    "disjoint_union": (
        "nx_spatial.algorithms.operators.binary",
        "Declines: a result whose class has its own constructor or storage.",
    ),
    "disjoint_union_all": (
        "nx_spatial.algorithms.operators.all",
        "Declines: a result whose class has its own constructor or storage.",
    ),
    "double_edge_swap": (
        "nx_spatial.algorithms.swap",
        "Edits its graph, so it is reached by the patches or backend=\"spatial\", not by "
        "priority.",
    ),
    "eccentricity": (
        "nx_spatial.algorithms.distance_measures",
        "Declines: a weight function; unusual weights.",
    ),
    "edge_betweenness_centrality": (
        "nx_spatial.algorithms.centrality.betweenness",
        "Declines: a weight function; unusual weights; a node that is also an edge; nodes in "
        "another order than the adjacency.",
    ),
    "edge_betweenness_centrality_subset": (
        "nx_spatial.algorithms.centrality.betweenness_subset",
        "Declines: a weight function; unusual weights; a node that is also an edge; nodes in "
        "another order than the adjacency.",
    ),
    "edge_betweenness_partition": (
        "nx_spatial.algorithms.community.divisive",
        "Declines: a weight function; unusual weights; a node that is also an edge; an "
        "undirected view of a directed graph.",
    ),
    "edge_current_flow_betweenness_centrality": (
        "nx_spatial.algorithms.centrality.current_flow_betweenness",
        "Every solver and dtype gives one exact factorization, in double precision. Memory is"
        " near linear on planar and tree-like graphs; a densely knit core of k nodes takes 8 "
        "k^2 bytes. Declines: a weight function; unusual weights; a dtype that is not a "
        "float; nodes in another order than the adjacency.",
    ),
    "edge_current_flow_betweenness_partition": (
        "nx_spatial.algorithms.community.divisive_flow",
        "networkx's solver scores the components where its rounding decides the split: where "
        "the best edges tie, and where weights are not positive or a million times apart. "
        "Declines: a weight function; unusual weights.",
    ),
    "edge_load_centrality": (
        "nx_spatial.algorithms.centrality.load",
        "Declines: nodes in another order than the adjacency.",
    ),
    "ego_graph": (
        "nx_spatial.algorithms.ego",
        "Declines: a weight function; unusual weights; an unusual cutoff.",
    ),
    "eigenvector_centrality": (
        "nx_spatial.algorithms.centrality.eigenvector",
        "Declines: a weight function; unusual weights.",
    ),
    "fast_gnp_random_graph": (
        "nx_spatial.algorithms.generators.random_graphs",
        "",
    ),
    "fast_label_propagation_communities": (
        "nx_spatial.algorithms.community.label_propagation",
        "Declines: a weight function; unusual weights.",
    ),
    "floyd_warshall_numpy": (
        "nx_spatial.algorithms.shortest_paths.dense",
        "Declines: a weight function; unusual weights.",
    ),
    "forceatlas2_layout": (
        "nx_spatial.algorithms.drawing.layout",
        "Declines: a weight function; unusual weights; True or False as the weight; more than"
        " 7 dimensions; an invalid argument, or one of an unusual type.",
    ),
    "from_dict_of_dicts": (
        "nx_spatial.algorithms.convert",
        "",
    ),
    "from_dict_of_lists": (
        "nx_spatial.algorithms.convert",
        "Declines: a result whose class has its own constructor or storage.",
    ),
    "from_numpy_array": (
        "nx_spatial.algorithms.convert_numpy",
        "Declines: anything but a plain array of numbers, in double precision at most; a "
        "result whose class has its own constructor or storage.",
    ),
    "from_pandas_edgelist": (
        "nx_spatial.algorithms.convert_pandas",
        "Declines: a column's name that cannot be hashed; a result whose class has its own "
        "constructor or storage.",
    ),
    "from_scipy_sparse_array": (
        "nx_spatial.algorithms.convert_matrix",
        "Declines: a matrix that is not one of SciPy's; a result whose class has its own "
        "constructor or storage.",
    ),
    "generalized_degree": (
        "nx_spatial.algorithms.cluster",
        "",
    ),
    "geographical_threshold_graph": (
        "nx_spatial.algorithms.generators.geometric",
        "With a `metric` or `p_dist` of your own, every pair is tried in Python.",
    ),
    "get_edge_attributes": (
        "nx_spatial.algorithms.classes.attributes",
        "",
    ),
    "get_node_attributes": (
        "nx_spatial.algorithms.classes.attributes",
        "",
    ),
    "girvan_newman": (
        "nx_spatial.algorithms.community.centrality",
        "Declines: a node that is also an edge; nodes in another order than the adjacency.",
    ),
    "global_efficiency": (
        "nx_spatial.algorithms.efficiency_measures",
        "",
    ),
    "gnm_random_graph": (
        "nx_spatial.algorithms.generators.random_graphs",
        "",
    ),
    "gnp_random_graph": (
        "nx_spatial.algorithms.generators.random_graphs",
        "",
    ),
    "greedy_modularity_communities": (
        "nx_spatial.algorithms.community.modularity_max",
        "Declines: a weight function; unusual weights; an unusual resolution; nodes that "
        "cannot be put in order.",
    ),
    "harmonic_centrality": (
        "nx_spatial.algorithms.centrality.harmonic",
        "Declines: a weight function; unusual weights.",
    ),
    "has_bridges": (
        "nx_spatial.algorithms.bridges",
        "",
    ),
    "has_cycle": (
        "nx_spatial.algorithms.dag",
        "",
    ),
    "has_path": (
        "nx_spatial.algorithms.shortest_paths.generic",
        "",
    ),
    "hits": (
        "nx_spatial.algorithms.link_analysis.hits_alg",
        "With an SVD, only the matrix is compiled. Declines: unusual weights.",
    ),
    "in_degree_centrality": (
        "nx_spatial.algorithms.centrality.degree_alg",
        "",
    ),
    "is_biconnected": (
        "nx_spatial.algorithms.components.biconnected",
        "",
    ),
    "is_bipartite": (
        "nx_spatial.algorithms.bipartite.basic",
        "",
    ),
    "is_connected": (
        "nx_spatial.algorithms.components.connected",
        "",
    ),
    "is_directed_acyclic_graph": (
        "nx_spatial.algorithms.dag",
        "",
    ),
    "is_forest": (
        "nx_spatial.algorithms.tree.recognition",
        "",
    ),
    "is_partition": (
        "nx_spatial.algorithms.community.community_utils",
        "",
    ),
    "is_strongly_connected": (
        "nx_spatial.algorithms.components.strongly_connected",
        "",
    ),
    "is_weakly_connected": (
        "nx_spatial.algorithms.components.weakly_connected",
        "",
    ),
    "k_core": (
        "nx_spatial.algorithms.core",
        "",
    ),
    "k_corona": (
        "nx_spatial.algorithms.core",
        "",
    ),
    "k_crust": (
        "nx_spatial.algorithms.core",
        "",
    ),
    "k_shell": (
        "nx_spatial.algorithms.core",
        "",
    ),
    "katz_centrality": (
        "nx_spatial.algorithms.centrality.katz",
        "Declines: a weight function; unusual weights; an integer alpha with a beta for each "
        "node.",
    ),
    "label_propagation_communities": (
        "nx_spatial.algorithms.community.label_propagation",
        "",
    ),
    "lattice_reference": (
        "nx_spatial.algorithms.smallworld",
        "Raises NetworkXError for a star or a triangle, where networkx would never return. "
        "Declines: a graph class that overrides how it is edited or copied; an undirected "
        "view of a directed graph; nodes in another order than the adjacency.",
    ),
    "leiden_communities": (
        "nx_spatial.algorithms.community.leiden",
        "On networkx 3.6, which has no Leiden of its own, optimizes modularity. Declines: a "
        "weight function; unusual weights; an unusual resolution; an unusual theta.",
    ),
    "leiden_partitions": (
        "nx_spatial.algorithms.community.leiden",
        "On networkx 3.6, which has no Leiden of its own, optimizes modularity. Declines: a "
        "weight function; unusual weights; an unusual resolution; an unusual theta.",
    ),
    "lexicographical_topological_sort": (
        "nx_spatial.algorithms.dag",
        "",
    ),
    "line_graph": (
        "nx_spatial.algorithms.generators.line",
        "Declines: a result whose class has its own constructor or storage; the input graph "
        "as `create_using`.",
    ),
    "load_centrality": (
        "nx_spatial.algorithms.centrality.load",
        "Declines: a weight function; unusual weights.",
    ),
    "local_bridges": (
        "nx_spatial.algorithms.bridges",
        "Declines: a weight function; unusual weights.",
    ),
    "local_efficiency": (
        "nx_spatial.algorithms.efficiency_measures",
        "",
    ),
    "louvain_communities": (
        "nx_spatial.algorithms.community.louvain",
        "Ends a level in which rounding moves nodes in a circle, where networkx would never "
        "return. Declines: a weight function; unusual weights; an unusual resolution; nodes "
        "in another order than the adjacency.",
    ),
    "louvain_partitions": (
        "nx_spatial.algorithms.community.louvain",
        "Ends a level in which rounding moves nodes in a circle, where networkx would never "
        "return. Declines: a weight function; unusual weights; an unusual resolution; nodes "
        "in another order than the adjacency.",
    ),
    "maximum_flow_value": (
        "nx_spatial.algorithms.flow.maxflow",
        "Declines: a weight function; unusual weights; a `flow_func` other than "
        "`preflow_push`, or options for it; finite capacities of several types; capacities so"
        " large beside the flow that rounding would show.",
    ),
    "maximum_spanning_edges": (
        "nx_spatial.algorithms.tree.mst",
        "Declines: nodes in another order than the adjacency.",
    ),
    "maximum_spanning_tree": (
        "nx_spatial.algorithms.tree.mst",
        "Declines: nodes in another order than the adjacency.",
    ),
    "minimum_spanning_edges": (
        "nx_spatial.algorithms.tree.mst",
        "Declines: nodes in another order than the adjacency.",
    ),
    "minimum_spanning_tree": (
        "nx_spatial.algorithms.tree.mst",
        "Declines: nodes in another order than the adjacency.",
    ),
    "modularity": (
        "nx_spatial.algorithms.community.quality",
        "Declines: a weight function; unusual weights; an unusual resolution.",
    ),
    "multi_source_dijkstra": (
        "nx_spatial.algorithms.shortest_paths.weighted",
        "Declines: a weight function; unusual weights; an unusual cutoff.",
    ),
    "multi_source_dijkstra_path": (
        "nx_spatial.algorithms.shortest_paths.weighted",
        "Declines: a weight function; unusual weights; an unusual cutoff.",
    ),
    "multi_source_dijkstra_path_length": (
        "nx_spatial.algorithms.shortest_paths.weighted",
        "Declines: a weight function; unusual weights; an unusual cutoff.",
    ),
    "newman_watts_strogatz_graph": (
        "nx_spatial.algorithms.generators.random_graphs",
        "",
    ),
    "node_connected_component": (
        "nx_spatial.algorithms.components.connected",
        "",
    ),
    "node_link_graph": (
        "nx_spatial.algorithms.readwrite.json_graph.node_link",
        "",
    ),
    "number_connected_components": (
        "nx_spatial.algorithms.components.connected",
        "",
    ),
    "number_strongly_connected_components": (
        "nx_spatial.algorithms.components.strongly_connected",
        "",
    ),
    "number_weakly_connected_components": (
        "nx_spatial.algorithms.components.weakly_connected",
        "",
    ),
    "numeric_assortativity_coefficient": (
        "nx_spatial.algorithms.assortativity.correlation",
        "Declines: nodes given as an iterator.",
    ),
    "omega": (
        "nx_spatial.algorithms.smallworld",
        "Raises NetworkXError for a star or a triangle, where networkx would never return. "
        "Declines: nodes in another order than the adjacency.",
    ),
    "out_degree_centrality": (
        "nx_spatial.algorithms.centrality.degree_alg",
        "",
    ),
    "pagerank": (
        "nx_spatial.algorithms.link_analysis.pagerank_alg",
        "Declines: a weight function; unusual weights.",
    ),
    "parse_adjlist": (
        "nx_spatial.algorithms.readwrite.adjlist",
        "Declines: a `create_using` that is frozen, or adds edges in its own way; a delimiter"
        " that is empty or not a string; a comment mark that is not a string; "
        "`comments=None`.",
    ),
    "parse_edgelist": (
        "nx_spatial.algorithms.readwrite.edgelist",
        "Declines: a `create_using` that is frozen, or adds edges in its own way; a delimiter"
        " that is empty or not a string; a comment mark that is not a string; `data` other "
        "than a bool or a list of pairs.",
    ),
    "parse_gml": (
        "nx_spatial.algorithms.readwrite.gml",
        "A string that runs over several lines is unusual. Declines: an error or an unusual "
        "construct in the input; lines other than a string or a list of single lines.",
    ),
    "parse_graphml": (
        "nx_spatial.algorithms.readwrite.graphml",
        "Ports, yEd's shapes and groups, keys without a type, nested or several graphs, a DTD"
        " and a missing namespace are unusual. Declines: an error or an unusual construct in "
        "the input; input other than a string or bytes.",
    ),
    "partition_quality": (
        "nx_spatial.algorithms.community.quality",
        "",
    ),
    "percolation_centrality": (
        "nx_spatial.algorithms.centrality.percolation",
        "Declines: a weight function; unusual weights; states other than finite ints and "
        "floats.",
    ),
    "periphery": (
        "nx_spatial.algorithms.distance_measures",
        "Uses eccentricity bounds, with or without `usebounds`. Declines: a weight function; "
        "unusual weights; nodes in another order than the adjacency.",
    ),
    "predecessor": (
        "nx_spatial.algorithms.shortest_paths.unweighted",
        "",
    ),
    "quotient_graph": (
        "nx_spatial.algorithms.minors.contraction",
        "Declines: a result whose class has its own constructor or storage; the input graph "
        "as `create_using`; an undirected view that filters edges or merges directions.",
    ),
    "radius": (
        "nx_spatial.algorithms.distance_measures",
        "Uses eccentricity bounds, with or without `usebounds`. Declines: a weight function; "
        "unusual weights.",
    ),
    "random_geometric_graph": (
        "nx_spatial.algorithms.generators.geometric",
        "",
    ),
    "random_reference": (
        "nx_spatial.algorithms.smallworld",
        "Raises NetworkXError for a star or a triangle, where networkx would never return. "
        "Declines: a graph class that overrides how it is edited or copied; an undirected "
        "view of a directed graph; nodes in another order than the adjacency.",
    ),
    "read_adjlist": (
        "nx_spatial.algorithms.readwrite.adjlist",
        "Declines: a `create_using` that is frozen, or adds edges in its own way; a delimiter"
        " that is empty or not a string; a comment mark that is not a string; "
        "`comments=None`.",
    ),
    "read_edgelist": (
        "nx_spatial.algorithms.readwrite.edgelist",
        "Declines: a `create_using` that is frozen, or adds edges in its own way; a delimiter"
        " that is empty or not a string; a comment mark that is not a string; `data` other "
        "than a bool or a list of pairs.",
    ),
    "read_gml": (
        "nx_spatial.algorithms.readwrite.gml",
        "A string that runs over several lines is unusual. Declines: an error or an unusual "
        "construct in the input; a stream that is not binary, or cannot be rewound.",
    ),
    "read_graphml": (
        "nx_spatial.algorithms.readwrite.graphml",
        "Ports, yEd's shapes and groups, keys without a type, nested or several graphs, a DTD"
        " and a missing namespace are unusual. Declines: an error or an unusual construct in "
        "the input; a stream that is not binary, or cannot be rewound.",
    ),
    "read_weighted_edgelist": (
        "nx_spatial.algorithms.readwrite.edgelist",
        "Declines: a `create_using` that is frozen, or adds edges in its own way; a delimiter"
        " that is empty or not a string; a comment mark that is not a string.",
    ),
    "relabel_nodes": (
        "nx_spatial.algorithms.relabel",
        "Declines: relabeling in place; a result whose class has its own constructor or "
        "storage.",
    ),
    "rich_club_coefficient": (
        "nx_spatial.algorithms.richclub",
        "",
    ),
    "set_edge_attributes": (
        "nx_spatial.algorithms.classes.function",
        "Edits its graph, so it is reached by the patches or backend=\"spatial\", not by "
        "priority.",
    ),
    "set_node_attributes": (
        "nx_spatial.algorithms.classes.function",
        "Edits its graph, so it is reached by the patches or backend=\"spatial\", not by "
        "priority.",
    ),
    "shortest_path": (
        "nx_spatial.algorithms.shortest_paths.generic",
        "Declines: a weight function; unusual weights.",
    ),
    "shortest_path_length": (
        "nx_spatial.algorithms.shortest_paths.generic",
        "Declines: a weight function; unusual weights.",
    ),
    "shortest_simple_paths": (
        "nx_spatial.algorithms.simple_paths",
        "Declines: a weight function; unusual weights.",
    ),
    "sigma": (
        "nx_spatial.algorithms.smallworld",
        "Raises NetworkXError for a star or a triangle, where networkx would never return. "
        "Declines: nodes in another order than the adjacency.",
    ),
    "single_source_bellman_ford": (
        "nx_spatial.algorithms.shortest_paths.bellman_ford",
        "Declines: a weight function; unusual weights.",
    ),
    "single_source_bellman_ford_path": (
        "nx_spatial.algorithms.shortest_paths.bellman_ford",
        "Declines: a weight function; unusual weights.",
    ),
    "single_source_bellman_ford_path_length": (
        "nx_spatial.algorithms.shortest_paths.bellman_ford",
        "Declines: a weight function; unusual weights.",
    ),
    "single_source_dijkstra": (
        "nx_spatial.algorithms.shortest_paths.weighted",
        "Declines: a weight function; unusual weights; an unusual cutoff.",
    ),
    "single_source_dijkstra_path": (
        "nx_spatial.algorithms.shortest_paths.weighted",
        "Declines: a weight function; unusual weights; an unusual cutoff.",
    ),
    "single_source_dijkstra_path_length": (
        "nx_spatial.algorithms.shortest_paths.weighted",
        "Declines: a weight function; unusual weights; an unusual cutoff.",
    ),
    "single_source_shortest_path": (
        "nx_spatial.algorithms.shortest_paths.unweighted",
        "",
    ),
    "single_source_shortest_path_length": (
        "nx_spatial.algorithms.shortest_paths.unweighted",
        "",
    ),
    "single_target_shortest_path": (
        "nx_spatial.algorithms.shortest_paths.unweighted",
        "",
    ),
    "single_target_shortest_path_length": (
        "nx_spatial.algorithms.shortest_paths.unweighted",
        "",
    ),
    "soft_random_geometric_graph": (
        "nx_spatial.algorithms.generators.geometric",
        "",
    ),
    "square_clustering": (
        "nx_spatial.algorithms.cluster",
        "",
    ),
    "strongly_connected_components": (
        "nx_spatial.algorithms.components.strongly_connected",
        "",
    ),
    "thresholded_random_geometric_graph": (
        "nx_spatial.algorithms.generators.geometric",
        "",
    ),
    "to_numpy_array": (
        "nx_spatial.algorithms.convert_numpy",
        "Declines: True or False as the weight; an undirected view that filters edges or "
        "merges directions; a `nodelist` that leaves a multigraph no edges.",
    ),
    "to_pandas_edgelist": (
        "nx_spatial.algorithms.convert_pandas",
        "",
    ),
    "to_scipy_sparse_array": (
        "nx_spatial.algorithms.convert_matrix",
        "Declines: True or False as the weight.",
    ),
    "topological_generations": (
        "nx_spatial.algorithms.dag",
        "",
    ),
    "topological_sort": (
        "nx_spatial.algorithms.dag",
        "",
    ),
    "transitivity": (
        "nx_spatial.algorithms.cluster",
        "",
    ),
    "triangles": (
        "nx_spatial.algorithms.cluster",
        "",
    ),
    "union": (
        "nx_spatial.algorithms.operators.binary",
        "Declines: a result whose class has its own constructor or storage.",
    ),
    "union_all": (
        "nx_spatial.algorithms.operators.all",
        "Declines: a result whose class has its own constructor or storage.",
    ),
    "voronoi_cells": (
        "nx_spatial.algorithms.voronoi",
        "Declines: a weight function; unusual weights.",
    ),
    "watts_strogatz_graph": (
        "nx_spatial.algorithms.generators.random_graphs",
        "",
    ),
    "waxman_graph": (
        "nx_spatial.algorithms.generators.geometric",
        "With a `metric` of your own, every pair is tried in Python.",
    ),
    "weakly_connected_components": (
        "nx_spatial.algorithms.components.weakly_connected",
        "",
    ),
    "wiener_index": (
        "nx_spatial.algorithms.wiener",
        "Declines: a weight function; unusual weights.",
    ),
}

#: What the patches replace: our module, and the name that it registers.
REPLACED: dict[str, tuple[str, str]] = {
    "networkx.classes.digraph:DiGraph.add_edges_from": (
        "nx_spatial.algorithms.classes.additions",
        "networkx.DiGraph.add_edges_from",
    ),
    "networkx.classes.digraph:DiGraph.add_nodes_from": (
        "nx_spatial.algorithms.classes.additions",
        "networkx.DiGraph.add_nodes_from",
    ),
    "networkx.classes.digraph:DiGraph.reverse": (
        "nx_spatial.algorithms.classes.copies",
        "networkx.DiGraph.reverse",
    ),
    "networkx.classes.digraph:DiGraph.to_undirected": (
        "nx_spatial.algorithms.classes.copies",
        "networkx.DiGraph.to_undirected",
    ),
    "networkx.classes.graph:Graph.add_edges_from": (
        "nx_spatial.algorithms.classes.additions",
        "networkx.Graph.add_edges_from",
    ),
    "networkx.classes.graph:Graph.add_nodes_from": (
        "nx_spatial.algorithms.classes.additions",
        "networkx.Graph.add_nodes_from",
    ),
    "networkx.classes.graph:Graph.add_weighted_edges_from": (
        "nx_spatial.algorithms.classes.additions",
        "networkx.Graph.add_weighted_edges_from",
    ),
    "networkx.classes.graph:Graph.copy": (
        "nx_spatial.algorithms.classes.copies",
        "networkx.Graph.copy",
    ),
    "networkx.classes.graph:Graph.size": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.Graph.size",
    ),
    "networkx.classes.graph:Graph.to_directed": (
        "nx_spatial.algorithms.classes.copies",
        "networkx.Graph.to_directed",
    ),
    "networkx.classes.graph:Graph.to_undirected": (
        "nx_spatial.algorithms.classes.copies",
        "networkx.Graph.to_undirected",
    ),
    "networkx.classes.multidigraph:MultiDiGraph.reverse": (
        "nx_spatial.algorithms.classes.copies",
        "networkx.MultiDiGraph.reverse",
    ),
    "networkx.classes.multidigraph:MultiDiGraph.to_undirected": (
        "nx_spatial.algorithms.classes.copies",
        "networkx.MultiDiGraph.to_undirected",
    ),
    "networkx.classes.multigraph:MultiGraph.add_edges_from": (
        "nx_spatial.algorithms.classes.additions",
        "networkx.MultiGraph.add_edges_from",
    ),
    "networkx.classes.multigraph:MultiGraph.copy": (
        "nx_spatial.algorithms.classes.copies",
        "networkx.MultiGraph.copy",
    ),
    "networkx.classes.multigraph:MultiGraph.to_directed": (
        "nx_spatial.algorithms.classes.copies",
        "networkx.MultiGraph.to_directed",
    ),
    "networkx.classes.multigraph:MultiGraph.to_undirected": (
        "nx_spatial.algorithms.classes.copies",
        "networkx.MultiGraph.to_undirected",
    ),
    "networkx.classes.reportviews:DegreeView.__iter__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.DegreeView.__iter__",
    ),
    "networkx.classes.reportviews:DiDegreeView.__iter__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.DiDegreeView.__iter__",
    ),
    "networkx.classes.reportviews:DiMultiDegreeView.__iter__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.DiMultiDegreeView.__iter__",
    ),
    "networkx.classes.reportviews:EdgeDataView.__iter__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.EdgeDataView.__iter__",
    ),
    "networkx.classes.reportviews:EdgeDataView.__len__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.EdgeDataView.__len__",
    ),
    "networkx.classes.reportviews:EdgeView.__iter__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.EdgeView.__iter__",
    ),
    "networkx.classes.reportviews:EdgeView.__len__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.EdgeView.__len__",
    ),
    "networkx.classes.reportviews:InDegreeView.__iter__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.InDegreeView.__iter__",
    ),
    "networkx.classes.reportviews:InEdgeDataView.__iter__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.InEdgeDataView.__iter__",
    ),
    "networkx.classes.reportviews:InEdgeView.__iter__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.InEdgeView.__iter__",
    ),
    "networkx.classes.reportviews:InMultiDegreeView.__iter__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.InMultiDegreeView.__iter__",
    ),
    "networkx.classes.reportviews:InMultiEdgeDataView.__iter__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.InMultiEdgeDataView.__iter__",
    ),
    "networkx.classes.reportviews:InMultiEdgeView.__iter__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.InMultiEdgeView.__iter__",
    ),
    "networkx.classes.reportviews:MultiDegreeView.__iter__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.MultiDegreeView.__iter__",
    ),
    "networkx.classes.reportviews:MultiEdgeDataView.__iter__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.MultiEdgeDataView.__iter__",
    ),
    "networkx.classes.reportviews:MultiEdgeView.__iter__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.MultiEdgeView.__iter__",
    ),
    "networkx.classes.reportviews:MultiEdgeView.__len__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.MultiEdgeView.__len__",
    ),
    "networkx.classes.reportviews:OutDegreeView.__iter__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.OutDegreeView.__iter__",
    ),
    "networkx.classes.reportviews:OutEdgeDataView.__iter__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.OutEdgeDataView.__iter__",
    ),
    "networkx.classes.reportviews:OutEdgeDataView.__len__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.OutEdgeDataView.__len__",
    ),
    "networkx.classes.reportviews:OutEdgeView.__iter__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.OutEdgeView.__iter__",
    ),
    "networkx.classes.reportviews:OutEdgeView.__len__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.OutEdgeView.__len__",
    ),
    "networkx.classes.reportviews:OutMultiDegreeView.__iter__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.OutMultiDegreeView.__iter__",
    ),
    "networkx.classes.reportviews:OutMultiEdgeDataView.__iter__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.OutMultiEdgeDataView.__iter__",
    ),
    "networkx.classes.reportviews:OutMultiEdgeDataView.__len__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.OutMultiEdgeDataView.__len__",
    ),
    "networkx.classes.reportviews:OutMultiEdgeView.__iter__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.OutMultiEdgeView.__iter__",
    ),
    "networkx.classes.reportviews:OutMultiEdgeView.__len__": (
        "nx_spatial.algorithms.classes.reportviews",
        "networkx.classes.reportviews.OutMultiEdgeView.__len__",
    ),
    "networkx.drawing.layout:kamada_kawai_layout": (
        "nx_spatial.algorithms.drawing.layout",
        "networkx.kamada_kawai_layout",
    ),
    "networkx.drawing.layout:spring_layout": (
        "nx_spatial.algorithms.drawing.layout",
        "networkx.spring_layout",
    ),
    "networkx.readwrite.graphml:write_graphml_xml": (
        "nx_spatial.algorithms.readwrite.graphml_writer",
        "networkx.write_graphml_xml",
    ),
}

#: The module of each name on nx_spatial; generators have entry points.
EXPORTED: dict[str, str] = {
    "Deterrence": "nx_spatial.measures.deterrence",
    "NullComparison": "nx_spatial.studies.comparison",
    "PowerLawFit": "nx_spatial.studies.power_law",
    "Router": "nx_spatial.routing.router",
    "SweepError": "nx_spatial.studies.ensembles",
    "accessibility": "nx_spatial.routing.access",
    "assign_flows": "nx_spatial.routing.flows",
    "characteristics": "nx_spatial.studies.characteristics",
    "circuity": "nx_spatial.measures.street_form",
    "compare_to_null": "nx_spatial.studies.comparison",
    "deterrence_function": "nx_spatial.measures.deterrence",
    "disable": "nx_spatial.backend.switch",
    "distance_matrix": "nx_spatial.routing.matrix",
    "draw_points": "nx_spatial.drawing.overlays",
    "draw_routes": "nx_spatial.drawing.overlays",
    "draw_service_area": "nx_spatial.drawing.overlays",
    "draw_spatial": "nx_spatial.drawing.maps",
    "edge_criticality": "nx_spatial.routing.flows",
    "edge_spatial_strength": "nx_spatial.measures.strength",
    "enable": "nx_spatial.backend.switch",
    "fit_power_law": "nx_spatial.studies.power_law",
    "graph_from_tables": "nx_spatial.tables.from_tables",
    "graph_to_tables": "nx_spatial.tables.to_tables",
    "local_betweenness_centrality": "nx_spatial.measures.local_centrality",
    "local_closeness_centrality": "nx_spatial.measures.local_centrality",
    "local_edge_betweenness_centrality": "nx_spatial.measures.local_centrality",
    "local_harmonic_centrality": "nx_spatial.measures.local_centrality",
    "mean_edge_length": "nx_spatial.measures.strength",
    "mean_spatial_strength": "nx_spatial.measures.strength",
    "meshedness": "nx_spatial.measures.street_form",
    "nearest_facilities": "nx_spatial.routing.access",
    "neighborhood_overlap": "nx_spatial.measures.overlap",
    "orientation_entropy": "nx_spatial.measures.street_form",
    "percolation_curve": "nx_spatial.measures.percolation",
    "plot_degree_distribution": "nx_spatial.drawing.distributions",
    "plot_null": "nx_spatial.drawing.null_models",
    "plot_sweep": "nx_spatial.drawing.ensembles",
    "reach_centrality": "nx_spatial.measures.local_centrality",
    "report": "nx_spatial.backend.reporting",
    "segment_centrality": "nx_spatial.measures.segments",
    "service_area": "nx_spatial.routing.service_area",
    "snap_points": "nx_spatial.routing.snapping",
    "spatial_communities": "nx_spatial.measures.communities",
    "spatial_efficiency": "nx_spatial.measures.straightness",
    "spatial_modularity": "nx_spatial.measures.communities",
    "spatial_strength_centrality": "nx_spatial.measures.strength",
    "spring_layout": "nx_spatial.layout.spring",
    "straightness_centrality": "nx_spatial.measures.straightness",
    "sweep": "nx_spatial.studies.ensembles",
}

#: The names that are added to networkx.
PUBLISHED: tuple[str, ...] = (
    "accessibility",
    "assign_flows",
    "circuity",
    "delaunay_graph",
    "deterrence_function",
    "distance_matrix",
    "edge_criticality",
    "edge_spatial_strength",
    "euclidean_minimum_spanning_tree",
    "gabriel_graph",
    "geographical_fitness_graph",
    "hub_and_spoke_graph",
    "influence_region_graph",
    "local_betweenness_centrality",
    "local_closeness_centrality",
    "local_edge_betweenness_centrality",
    "local_harmonic_centrality",
    "mean_edge_length",
    "mean_spatial_strength",
    "meshedness",
    "nearest_facilities",
    "nearest_neighbors_graph",
    "neighborhood_overlap",
    "orientation_entropy",
    "percolation_curve",
    "periodic_geometric_graph",
    "reach_centrality",
    "relative_neighborhood_graph",
    "segment_centrality",
    "service_area",
    "shuffle_positions",
    "snap_points",
    "spatial_cayley_tree",
    "spatial_communities",
    "spatial_configuration_model",
    "spatial_efficiency",
    "spatial_lattice_graph",
    "spatial_modularity",
    "spatial_preferential_attachment_graph",
    "spatial_random_reference",
    "spatial_strength_centrality",
    "straightness_centrality",
    "threshold_fitness_graph",
    "two_scale_graph",
)
