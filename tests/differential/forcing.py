"""Thresholds that send the smallest graphs down the paths that are meant for large ones."""

import math
from contextlib import contextmanager

from nx_spatial.core.runtime.tuning import tuning

#: For each field of `Tuning`, the most eager value with which its method is still defined.
FORCED = {
    "threads_from_steps": 0,
    "executor_from_steps": 0,
    "ms_bfs_most_chunks": 1,
    "all_sources_plain_work": 0,
    "all_sources_scattered_levels": 3,
    "all_sources_scattered_nodes": 0,
    "all_sources_study_from": 1,
    "all_sources_thin_hops": 0,
    "all_sources_sparse_degree": 3.3,  # As shipped, so that small graphs fall on both sides.
    "all_sources_dense_degree": 3.3,
    "all_sources_wide_share": 0,
    "small_bfs_nodes": 0,
    "dag_arrays_from": 0,
    "ancestor_arrays_after": 0,
    "searches_on_dicts": 0,
    "search_snapshot_nodes": 0,
    "search_snapshot_after": 1,
    "watched_arrays_after": 0,
    "clustering_local_share": 0,
    "link_pair_searches": 0,
    "triangles_renumber_above": 0,
    "cliques_matrix_nodes": 3,
    "cliques_renumber_from": 0,
    "eccentricity_renumber_above": 0,
    "eccentricity_bounds_from": 1,
    "closeness_arrays_from": 2,
    "harmonic_local_share": 0,
    "efficiency_hub_degree": 3,
    "betweenness_plain_work": 0,
    "betweenness_reshape_from": 1,
    "betweenness_cached_batches": 0,
    "betweenness_cached_nodes": 0,
    "betweenness_trial_from": 16,  # One batch.
    "betweenness_chunk_work": 1,
    "flow_augmenting_share": 0,
    "flow_value_every_bit_nodes": 0,
    "cut_bound_pairs": 0,
    "edge_swap_arrays_share": 0,
    "matrix_hierarchy_searches": 0,
    "phast_hierarchy_from": 8,  # Smaller graphs are contracted by minimum degree.
    "trips_hierarchy_origins": 1,
    "trips_hierarchy_zone_share": 1,
    "trips_hierarchy_reach": 0,
    "angular_most_scans": 2,  # So that small graphs fall on both sides.
    "catchments_hierarchy_from": 1,
    "access_catchment_share": 0,
    "isomorphism_patience": 0,
    "router_label_doubles": 3,
    "geometric_all_pairs_nodes": 1,
}
#: Separators would hide the methods above, so they are forced in a run of their own.
ACROSS_SEPARATORS = {
    "threads_from_steps": 0,
    "separators_totals_from": 0,
    "separators_betweenness_from": 0,
    "separators_most_degree": math.inf,
    "separators_level_width": math.inf,
    "separators_tie_doublings": math.inf,
    "separators_tied_share": 1,
    "separators_at_any_width": True,
    "separators_leaf_nodes": 2,
    "separators_block_pairs": 0,
    "separators_batch_cells": 100,
    "separators_cells_per_item": 0,
}


def _set(values):
    for field, value in values.items():
        setattr(tuning, field, value)


@contextmanager
def fast_paths_forced(**more):
    values = FORCED | more
    before = {field: getattr(tuning, field) for field in values}
    _set(values)
    try:
        yield
    finally:
        _set(before)
