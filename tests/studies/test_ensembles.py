import multiprocessing
import os
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from nx_spatial import SweepError, sweep

model = nx.spatial_preferential_attachment_graph
GRID = {"n": 40, "m": [1, 2], "beta": np.array([0.0, 3.0])}
run = partial(sweep, parameters=GRID, statistics=nx.mean_edge_length, samples=3, seed=5)


def processes():
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))


def test_records():
    records = run(model)
    assert list(records[0]) == ["n", "m", "beta", "sample", "seed", "mean_edge_length"]
    order = [(m, beta, sample) for m in (1, 2) for beta in (0, 3) for sample in range(3)]
    assert [(r["m"], r["beta"], r["sample"]) for r in records] == order
    assert len({r["seed"] for r in records}) == 12
    for r in records:
        G = model(r["n"], r["m"], r["beta"], seed=r["seed"])
        assert r["mean_edge_length"] == nx.mean_edge_length(G)
    assert run(model, samples=2) == [r for r in records if r["sample"] < 2]
    assert not {r["seed"] for r in records} & {r["seed"] for r in run(model, seed=6)}


def test_forms_of_parameters_and_statistics():
    def columns(statistics):
        (record,) = sweep(nx.path_graph, [{"n": (4, 5)}], statistics)
        return {name: record[name] for name in list(record)[3:]}

    assert columns([len, partial(nx.density)]) == {"len": 2, "density": 1}
    assert columns(lambda G: {"a": 1, "b": 2}) == {"a": 1, "b": 2}
    assert columns({"k": nx.degree_centrality}) == {"k": {4: 1, 5: 1}}
    with pytest.raises(SweepError, match="two columns are named 'n'"):
        columns({"n": len})


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"samples": 0}, ValueError, "samples"),
        ({"parameters": {"seed": [1, 2]}}, ValueError, "cannot be parameters"),
        ({"statistics": "clustering"}, TypeError, "function of a graph"),
        ({"resume": [{"seed": -1}]}, ValueError, "another sweep"),
    ],
)
def test_bad_input(change, error, message):
    with pytest.raises(error, match=message):
        run(model, **change)


def fragile(n, m, beta, seed, error=ZeroDivisionError):
    if (m, beta) == (2, 0):
        raise error("no luck")
    return model(n, m, beta, seed=seed)


def fatal(n, m, beta, seed):
    return model(n, m, beta, seed=seed) if m == 1 else os._exit(1)


@pytest.mark.parametrize("executor", [ThreadPoolExecutor, processes])
def test_executors_give_the_same_records_and_keep_them_on_failure(executor):
    expected = run(model)
    with executor() as pool:
        assert run(model, executor=pool) == expected
        with pytest.raises(
            SweepError, match=r"3 of 12 .* m=2, beta=0.0, sample=0.*no luck"
        ) as caught:
            run(fragile, executor=pool)
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.records == expected[:6] + expected[9:]
    assert [task["sample"] for task, _ in error.failures] == [0, 1, 2]
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_a_dead_process_loses_no_finished_result():
    with processes() as pool, pytest.raises(SweepError, match="BrokenProcessPool") as caught:
        run(fatal, executor=pool)
    assert caught.value.records == run(model)[:6]


def test_resuming_after_an_interrupt():
    with pytest.raises(KeyboardInterrupt) as caught:
        run(partial(fragile, error=KeyboardInterrupt))
    made = []

    def noting(**arguments):
        made.append(arguments["m"])
        return model(**arguments)

    assert run(noting, resume=caught.value.records) == run(model)
    assert made == [1] * 2 + [2] * 6  # Two records are checked.


def test_tables_serve_as_parameters_and_to_resume():
    records = run(model)
    assert run(model, resume=pd.DataFrame(records[:5])) == records
    assert run(model, parameters=GRID | {"m": pd.Series([1, 2])}) == records
    assert run(model, parameters=pd.DataFrame(records)[list(GRID)][::3]) == records


@pytest.mark.parametrize("change", [{"beta": [0, 1, 3]}, {"n": 41}, {"alpha": 2}])
def test_records_of_another_grid_are_not_resumed(change):
    with pytest.raises(ValueError, match="another sweep"):
        run(model, parameters=GRID | change, resume=run(model))


def dies_once(marker, **arguments):
    if arguments["m"] == 2:
        try:
            marker.touch(exist_ok=False)
        except FileExistsError:
            pass
        else:
            os._exit(1)
    return model(**arguments)


def test_dask_cluster_that_loses_a_worker(tmp_path):
    distributed = pytest.importorskip("distributed")
    marker = tmp_path / "died"
    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    options["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        assert run(partial(dies_once, marker), executor=client.get_executor()) == run(model)
        assert marker.exists()
        with pytest.raises(SweepError, match=r"m=2, beta=0\.0") as caught:
            run(fragile, executor=client)
        assert len(caught.value.records) == 9
