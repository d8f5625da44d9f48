"""The thresholds that choose between methods. Every method gives the same answer.

They are read at each call, so a test can send a small graph down a path that is meant for large
ones. The values were measured on the benchmarks.
"""


class Tuning:
    """The size of input at which each faster method starts to pay."""

    #: Nanoseconds of work from which starting threads pays.
    threads_from_steps: int = 300_000
    #: Nanoseconds of work from which a job goes to the user's executor.
    executor_from_steps: float = 1e9
    #: Batches of sources beyond which a chunk of MS-BFS adds several up before it returns.
    ms_bfs_most_chunks: int = 256
    #: Sources times nodes up to which no preparation pays.
    all_sources_plain_work: int = 2_000
    #: Distinct distances in hops from one source to the others, from which each may search alone.
    all_sources_scattered_levels: int = 24
    #: Nodes from which that is looked into.
    all_sources_scattered_nodes: int = 20_000
    #: Sources from which it pays to probe, prune and contract the graph.
    all_sources_study_from: int = 256
    #: The depth in hops beyond which a narrow graph is contracted, not searched by levels.
    all_sources_thin_hops: int = 50
    #: Arcs for each node up to which a graph is probed for being thin or in many components.
    all_sources_sparse_degree: float = 3.3
    #: Arcs for each node beyond which arcs are pruned by the triangle inequality.
    all_sources_dense_degree: float = 10
    #: The share of the graph that a typical search must reach for contraction to pay.
    all_sources_wide_share: float = 1 / 16
    #: Nodes up to which a breadth-first search is over before its arrays could be set up.
    small_bfs_nodes: int = 64
    #: Nodes from which a DAG is sorted in arrays, for its acyclicity or its longest path.
    dag_arrays_from: int = 100
    #: Pairs after which common ancestors are found in arrays.
    ancestor_arrays_after: int = 64
    #: Searches up to which converting the graph to arrays does not pay.
    searches_on_dicts: int = 2
    #: Nodes from which repeated single-source searches keep a snapshot of the graph's arrays.
    search_snapshot_nodes: int = 200
    #: Searches over most of a graph after which that snapshot is made.
    search_snapshot_after: int = 3
    #: Conversions that link scores on the dicts must have cost, before they move to arrays.
    watched_arrays_after: float = 1
    #: The share of the nodes up to which clustering is computed node by node, on dicts.
    clustering_local_share: float = 1 / 16
    #: Targets of one source up to which link scores search from both ends of each pair.
    link_pair_searches: int = 4
    #: Nodes beyond which a dense graph is renumbered before its triangles are counted.
    triangles_renumber_above: int = 512
    #: Common neighbors up to which the search for maximal cliques goes on in a bit matrix.
    cliques_matrix_nodes: int = 2048
    #: Nodes from which a graph is renumbered by degree before its clique numbers are sought.
    cliques_renumber_from: int = 32
    #: Nodes beyond which eccentricity bounds renumber the graph for locality.
    eccentricity_renumber_above: int = 20_000
    #: Nodes from which bounds find the extreme eccentricities sooner than all searches do.
    eccentricity_bounds_from: int = 300
    #: Nodes from which closeness is worked out in arrays.
    closeness_arrays_from: int = 50
    #: The share of the nodes that searches on dicts may reach before the graph is converted.
    harmonic_local_share: float = 1 / 4
    #: The degree beyond which a node's neighborhood gets the all-sources engine to itself.
    efficiency_hub_degree: int = 2048
    #: Arcs scanned in all, up to which the plain Brandes kernel is fastest.
    betweenness_plain_work: int = 12_000
    #: Sources from which it pays to split a graph into blocks and renumber it.
    betweenness_reshape_from: int = 8
    #: Batches of sources up to which that does not pay, in a graph that fits the CPU's cache.
    betweenness_cached_batches: int = 5
    #: Nodes up to which a graph fits that cache.
    betweenness_cached_nodes: int = 4_000
    #: Sources from which one batch is spent on comparing the two unweighted SIMD searches.
    betweenness_trial_from: int = 384
    #: Arcs scanned in one chunk of betweenness. Half as many make a chunk when ties are settled.
    betweenness_chunk_work: int = 400_000
    #: The share of the arcs that augmenting paths may read before push-relabel takes over.
    flow_augmenting_share: float = 1
    #: Nodes up to which the value of a flow with float capacities is networkx's to the last bit.
    flow_value_every_bit_nodes: int = 8_000
    #: Candidate pairs after which a minimum cut finds the connectivity, so as to stop early.
    cut_bound_pairs: int = 30
    #: Swaps for each edge beyond which it pays to copy a graph to arrays and back.
    edge_swap_arrays_share: float = 1 / 4
    #: Searches of the whole graph that cost as much as building a hierarchy for a distance matrix.
    matrix_hierarchy_searches: float = 25
    #: Sources from which PHAST sweeps the nested-dissection hierarchy, where the graph has one.
    phast_hierarchy_from: int = 8_000
    #: Nodes from which catchments of unlimited radius are swept on a hierarchy.
    catchments_hierarchy_from: int = 1_000
    #: Scans for each state after which angular searches stop sharing lanes, and go one by one.
    angular_most_scans: int = 100
    #: Origins from which a trip table is assigned on a hierarchy.
    trips_hierarchy_origins: int = 48
    #: The share of the nodes that may be an origin's destinations.
    trips_hierarchy_zone_share: float = 1 / 16
    #: Nodes that a plain search for one origin's trips must reach, if the table is sparse.
    trips_hierarchy_reach: int = 5_000
    #: The share of the nodes that both sides of `accessibility` must exceed, for SIMD searches.
    access_catchment_share: float = 1 / 3
    #: Steps for each node and arc that the plain search for an isomorphism may spend in vain.
    isomorphism_patience: int = 8
    #: Doubles for each node and direction that a router spends on labels.
    router_label_doubles: int = 32
    #: Nodes up to which a geometric generator tries every pair in Python.
    geometric_all_pairs_nodes: int = 40
    #: Sources from which the distances of a road network are summed across separators.
    separators_totals_from: int = 30_000
    #: The same for betweenness, and for distances that would otherwise be Dijkstra's to the bit.
    separators_betweenness_from: int = 8_000
    #: Arcs for each node beyond which separators are not sought.
    separators_most_degree: float = 8
    #: The same for the mean width of a breadth-first level, in square roots of the nodes.
    separators_level_width: float = 4
    #: The same, in betweenness, for the mean log2 of the number of shortest paths.
    separators_tie_doublings: float = 0.6
    #: The share of the sources that may meet a near tie, and are then searched singly.
    separators_tied_share: float = 1 / 2
    #: Whether to go on with a graph whose separators turn out to be large.
    separators_at_any_width: bool = False
    #: Nodes up to which a region is not split.
    separators_leaf_nodes: int = 64
    #: Pairs for each row up to which the pairs of a block are taken singly.
    separators_block_pairs: int = 48
    #: Doubles that the labels of a batch may hold in any graph.
    separators_batch_cells: int = 2_000_000
    #: The same for each node and each arc of a large graph.
    separators_cells_per_item: int = 2


tuning = Tuning()
