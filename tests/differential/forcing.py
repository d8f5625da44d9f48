"""Thresholds that send the smallest graphs down the paths that are meant for large ones."""

from contextlib import contextmanager

from nx_spatial.core.runtime.tuning import tuning

#: A value for each field of `Tuning`.
FORCED = {
    "threads_from_steps": 0,
    "all_sources_plain_work": 0,
    "all_sources_study_from": 1,
    "all_sources_thin_hops": 0,
    "searches_on_dicts": 0,
    "eccentricity_renumber_above": 0,
    "eccentricity_bounds_from": 1,
    "closeness_arrays_from": 2,
    "harmonic_local_share": 0,
    "efficiency_hub_degree": 3,
    "betweenness_plain_work": 0,
    "betweenness_reshape_from": 1,
    "betweenness_cached_batches": 0,
    "betweenness_cached_nodes": 0,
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
