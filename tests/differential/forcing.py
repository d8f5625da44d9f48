"""Thresholds that send the smallest graphs down the paths that are meant for large ones."""

from contextlib import contextmanager

from nx_spatial.core.runtime.tuning import tuning

#: For each field of `Tuning`, the most eager value with which its method is still defined.
FORCED = {
    "threads_from_steps": 0,
    "executor_from_steps": 0,
    "ms_bfs_most_chunks": 1,
    "all_sources_plain_work": 0,
    "all_sources_study_from": 1,
    "all_sources_thin_hops": 0,
    "all_sources_sparse_degree": 3.3,  # As shipped, so that small graphs fall on both sides.
    "all_sources_dense_degree": 3.3,
    "all_sources_wide_share": 0,
    "searches_on_dicts": 0,
    "search_snapshot_nodes": 0,
    "search_snapshot_after": 1,
    "clustering_local_share": 0,
    "triangles_renumber_above": 0,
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
    "edge_swap_arrays_share": 0,
    "matrix_hierarchy_searches": 0,
    "router_label_doubles": 3,
    "geometric_all_pairs_nodes": 1,
}


def _set(values):
    for field, value in values.items():
        setattr(tuning, field, value)


@contextmanager
def fast_paths_forced():
    before = {field: getattr(tuning, field) for field in FORCED}
    _set(FORCED)
    try:
        yield
    finally:
        _set(before)
