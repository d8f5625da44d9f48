import csv
import io
import itertools
import json
import random
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure

from nx_spatial import SweepError, plot_sweep, sweep

model = nx.spatial_preferential_attachment_graph
GRID = {"n": 30, "m": [1, 2], "beta": [0, 2.5]}
STATISTICS = [nx.mean_edge_length, nx.number_of_edges]
run = partial(sweep, generator=model, parameters=GRID, statistics=STATISTICS, samples=2, seed=5)
#: What `run` gave in the first release.
RELEASED = Path(__file__).with_name("released_records.csv")


def as_csv(records, **options):
    return io.StringIO(pd.DataFrame(records).to_csv(**options))


FORMS = {
    "list": list,
    "reversed": lambda records: records[::-1],
    "frame": pd.DataFrame,
    "nullable": lambda records: pd.DataFrame(records).convert_dtypes(),
    "reset index": lambda records: pd.DataFrame(records).reset_index(),
    "set index": lambda records: pd.DataFrame(records).set_index(["sample", "seed"]),
    "read_csv": lambda records: pd.read_csv(as_csv(records)),
    "DictReader": lambda records: csv.DictReader(as_csv(records)),
    "sorted JSON": lambda records: json.loads(json.dumps(records, sort_keys=True)),
    "pandas JSON": lambda records: json.loads(pd.DataFrame(records).to_json(orient="records")),
}
forms = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)


def close_to(records):
    return [pytest.approx(record, rel=0, abs=1e-9) for record in records]


def curves(records, x="beta", y="mean_edge_length", **options):
    ax = plot_sweep(records, x, y, ax=Figure().subplots(), **options)
    return {line.get_label(): line.get_xydata().round(8).tolist() for line in ax.lines}


@forms
@pytest.mark.parametrize("seed", [5, None])
def test_released_records_resume_and_plot(form, seed):
    released = pd.read_csv(RELEASED).to_dict("records")
    assert run(resume=form(released), seed=seed) == close_to(run())
    # Where the order of the columns is lost, a label also names the edges, which go with m.
    drawn = {label[:5]: points for label, points in curves(form(released)).items()}
    assert drawn == curves(run(), by="m")


@forms
def test_what_is_missing_is_filled_in(form):
    records = run(statistics=nx.mean_edge_length)[:6]
    records[2]["mean_edge_length"] = None
    resumed = run(resume=form(records), samples=3)
    assert resumed == close_to(run(samples=3))
    assert {tuple(record) for record in resumed} == {tuple(run()[0])}


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 7), st.sets(st.sampled_from([5, 6])))))
def test_any_part_of_a_sweep_resumes_to_the_whole(parts):
    whole = run()
    kept = [
        {name: value for i, (name, value) in enumerate(whole[row].items()) if i not in gaps}
        for row, gaps in parts
    ]
    assert run(resume=kept) == whole


def test_only_the_added_statistic_is_computed():
    calls = []

    def counted(G):
        calls.append(G)
        return nx.mean_edge_length(G)

    records = run(statistics={"length": counted}, samples=8)
    calls.clear()
    resumed = run(statistics={"length": counted, "nodes": len}, samples=8, resume=records)
    assert resumed == [record | {"nodes": 30} for record in records]
    assert len(calls) == 5  # The checks: log2 of 32 records.
    assert "nodes" not in records[0]


@pytest.mark.parametrize("form", ["list", "DictReader"])
@pytest.mark.parametrize("seed", [5, None])
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"generator": lambda n, m, beta, seed: model(n, m, 2 * beta, seed=seed)}, "now comes"),
        ({"statistics": {"mean_edge_length": nx.density, "number_of_edges": len}}, "now comes"),
        ({"statistics": nx.density}, "column 'mean_edge_length'"),
        ({"parameters": GRID | {"n": 31}}, "'n' is|not one of its tasks"),
        (
            {"generator": partial(model, n=30), "parameters": {"m": [1, 2], "beta": [0, 2.5]}},
            "column 'n'",
        ),
        ({"samples": 1}, "no fewer samples"),
    ],
)
def test_another_sweep_is_refused(form, seed, change, cause):
    with pytest.raises(ValueError, match=f"resume holds records of another sweep.*({cause})"):
        run(resume=FORMS[form](run()), seed=seed, **change)


@forms
def test_list_parameters_are_compared(form):
    of_sizes = partial(sweep, nx.random_partition_graph, statistics=len, seed=1)
    grid = {"sizes": [[3, 4], [5, 6]], "p_in": 1, "p_out": 0.5}
    records = of_sizes(grid)
    assert of_sizes(grid, resume=form(records)) == records
    with pytest.raises(ValueError, match="'sizes' is"):
        of_sizes(grid | {"sizes": [[4, 3], [5, 6]]}, resume=form(records))


@pytest.mark.parametrize("seed", [1, None])
def test_functions_as_parameters_are_checked_by_their_graphs(seed):
    of_kinds = partial(sweep, lambda kind: kind(6), statistics=nx.density, samples=2, seed=seed)
    kinds = [nx.path_graph, nx.cycle_graph, nx.star_graph]
    records = of_kinds({"kind": kinds})
    assert of_kinds({"kind": kinds}, resume=csv.DictReader(as_csv(records))) == records
    kinds[1] = nx.wheel_graph
    with pytest.raises(ValueError, match="now comes out"):
        of_kinds({"kind": kinds}, resume=csv.DictReader(as_csv(records)))


def test_records_find_their_own_function_among_lambdas():
    kinds = [lambda n=n: nx.path_graph(n) for n in (2, 3, 4)]
    of_kinds = partial(sweep, lambda kind: kind(), {"kind": kinds}, len)
    records = of_kinds()
    assert of_kinds(resume=records[2:])[2] == records[2]


def test_single_precision_survives_a_csv_file():
    single = partial(run, statistics={"length": lambda G: np.float32(nx.mean_edge_length(G))})
    resumed = single(resume=pd.read_csv(as_csv(single())))
    assert resumed == [pytest.approx(record, rel=0, abs=1e-7) for record in single()]


@forms
def test_a_failure_with_the_default_seed_resumes(form):
    with pytest.raises(SweepError) as caught:
        run(parameters=GRID | {"m": [60, 2]}, seed=None)
    records = run(resume=form(caught.value.records), seed=None)
    assert records[4:] == close_to(caught.value.records)
    assert len({record["seed"] for record in records}) == 8
    for r in records[:4]:
        G = model(r["n"], r["m"], r["beta"], seed=r["seed"])
        assert r["mean_edge_length"] == nx.mean_edge_length(G)


def test_a_grown_grid_repeats_no_seed_of_the_global_stream():
    random.seed(1)
    records = run(seed=None)
    random.seed(1)
    grown = run(parameters=GRID | {"m": [3, 1, 2]}, seed=None, resume=records)
    assert grown[4:] == records
    assert len({record["seed"] for record in grown}) == 12


@pytest.mark.parametrize("form", ["list", "read_csv", "DictReader", "sorted JSON"])
def test_values_come_back_as_they_were(form):
    statistics = {
        "degrees": lambda G: dict(G.degree),
        "pair": lambda G: (len(G), 0.5),
        "code": lambda G: f"00{len(G)}",
        "connected": nx.is_connected,
        "undefined": lambda G: None,
    }
    paths = partial(sweep, nx.path_graph, {"n": range(2, 8)}, statistics, seed=1)
    assert paths(resume=FORMS[form](paths())) == paths()


def test_random_statistics_resume_unless_they_are_far_off():
    random.seed(1)
    ticks = itertools.count()
    statistics = {"time": lambda G: next(ticks), "noisy": lambda G: random.gauss(len(G))}
    records = run(statistics=statistics)
    assert run(statistics=statistics, resume=records) == records
    with pytest.raises(ValueError, match="'noisy' is"):
        run(
            generator=lambda n, m, beta: nx.path_graph(9 * n), statistics=statistics, resume=records
        )


def test_a_record_never_mixes_two_unseeded_graphs():
    rng = np.random.default_rng(1)
    paths = partial(sweep, lambda: nx.empty_graph(rng.integers(500)), {}, samples=6, seed=1)
    records = paths({"a": len, "b": len}, resume=paths({"a": len}))
    assert [record["a"] for record in records] == [record["b"] for record in records]


def test_rounded_values_need_verify_false():
    rounded = pd.DataFrame(run()).round(3)
    with pytest.raises(ValueError, match="verify=False"):
        run(resume=rounded)
    assert run(resume=rounded, verify=False) == rounded.to_dict("records")


def test_records_that_contradict_each_other_are_refused():
    records = run()
    with pytest.raises(ValueError, match="differ in 'number_of_edges'"):
        run(resume=[*records, records[3] | {"number_of_edges": 0}])


def test_a_failed_check_loses_no_record():
    with pytest.raises(SweepError, match="ZeroDivisionError") as caught:
        run(statistics=[*STATISTICS, lambda G: 1 / 0], resume=run())
    assert caught.value.records == run()


def test_a_sweep_too_large_for_memory_is_refused():
    with pytest.raises(MemoryError, match="a sweep of"):
        run(samples=10**12)


def sort_keys(table):
    return table[sorted(table)]


EDITS = {
    "sorted": sort_keys,
    "reversed": lambda table: table[list(table)[::-1]],
    "statistic first": lambda table: table[["a", *table.columns.drop("a")]],
    "reset twice": lambda table: table.reset_index().reset_index(),
    "named rows": lambda table: table.rename_axis("row").reset_index(),
    "no sample": lambda table: table.drop(columns="sample"),
    "no seed": lambda table: table.drop(columns="seed"),
    "neither": lambda table: table.drop(columns=["sample", "seed"]),
    "sorted, no sample": lambda table: sort_keys(table.drop(columns="sample")),
    "sorted, incomplete": lambda table: sort_keys(table[:-1]),
    "parameter last": lambda table: table[[*table.columns.drop("width"), "width"]],
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("samples", [2, 3])
def test_edited_tables_give_the_same_curves_or_ask(edit, samples):
    table = pd.DataFrame(
        sweep(
            lambda width, beta, seed: model(30, width, beta, seed=seed),
            {"width": [2, 3], "beta": [0, 1, 2]},
            {"a": nx.transitivity, "mean_edge_length": nx.mean_edge_length},
            samples=samples,
            seed=1,
        )
    )
    edited = EDITS[edit](table)
    if edit in ("neither", "sorted, no sample"):
        with pytest.raises(ValueError, match=r"by=\["):
            curves(edited)
    else:
        assert curves(edited) == curves(edited, by="width")
    assert curves(edited, by="width")["width = 2"] == curves(table)["width = 2"]


def test_single_samples_are_plotted_or_ask():
    table = pd.DataFrame(run(samples=1))
    assert curves(table.reset_index()) == curves(table, by="m")
    with pytest.raises(ValueError, match=r"by=\["):
        curves(sort_keys(table.assign(a=range(4))))


@pytest.mark.parametrize("name", ["beta", "m"])
@pytest.mark.parametrize("cell", ["", None, "#DIV/0!", "inf"])
def test_a_damaged_parameter_is_not_plotted_as_a_setting(name, cell):
    records = run()
    records[3][name] = cell
    with pytest.raises(ValueError, match=f"'{name}' is .* in record 3 alone"):
        curves(records)


def test_joined_sweeps_are_pooled_unless_a_column_tells_them_apart():
    first, second = pd.DataFrame(run()), pd.DataFrame(run(seed=6))
    joined = pd.concat([first, second]).reset_index()
    assert curves(joined) == curves(joined, by="m")
    labeled = pd.concat([first.assign(run="a"), second.assign(run="b")])
    labeled = labeled.drop(columns="number_of_edges")
    assert curves(labeled) == curves(labeled, by=["m", "run"])


def test_a_table_of_ones_own_with_two_measurements_is_one_curve():
    rows = [{"p": p, "y": p + i, "z": 10 * p + i} for p in (1, 2) for i in (0, 1)]
    assert list(curves(rows, "p", "y").values()) == [[[1, 1.5], [2, 2.5]]]
