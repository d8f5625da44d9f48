"""Wherever memory runs out, a call raises MemoryError, and leaves the graph and Python sound."""

import platform
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from nx_spatial.core import memory
from tests.processes import printed_by

# NumPy crashes where it cannot get the buffer for ``array[indices]`` with 32-bit indices. So the
# package says ``array.take(indices)`` and ``array.put(indices, values)``, or converts them first.
ONE_FAILURE = """
    import ctypes, faulthandler, os, random, networkx as nx
    from tests.calls import arguments_for, call
    from tests.differential.compare import public_function

    faulthandler.enable()
    fuse = ctypes.c_long.in_dll(ctypes.CDLL(os.environ["LD_PRELOAD"]), "fuse")
    nx.config.backends.spatial.threads = 1
    G, rng = nx.grid_2d_graph(18, 18), random.Random(1)
    nx.set_edge_attributes(G, {edge: rng.uniform(1, 2) for edge in G.edges}, "weight")
    nx.set_node_attributes(G, {node: [*node] for node in G}, "pos")
    calls = [
        (public_function(name), arguments_for(name, G, weight) | {"backend": "spatial"})
        for name in os.environ["NAMES"].split()
        for weight in (None, "weight")
    ]
    calls += [(getattr(nx, name), {"G": G}) for name in os.environ["MEASURES"].split()]
    for function, arguments in calls:
        expected = repr(call(function, arguments))
        for turn in range(1, 120):
            try:
                fuse.value = turn
                result = call(function, arguments)
            except MemoryError:
                continue
            finally:
                left, fuse.value = fuse.value, 0
            assert repr(result) == expected
            if left > 0:
                break
        assert turn > 1
        assert repr(call(function, arguments)) == expected
    print("sound")
"""
NAMES = """betweenness_centrality edge_betweenness_centrality load_centrality square_clustering
    current_flow_closeness_centrality floyd_warshall_numpy louvain_communities
    single_source_dijkstra pagerank eccentricity"""
MEASURES = "mean_edge_length"


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="replaces glibc's malloc")
@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_a_memory_cap_may_strike_at_any_allocation(tmp_path):
    library, source = tmp_path / "failing.so", Path(__file__).with_name("failing_malloc.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
    variables = {"LD_PRELOAD": str(library), "NAMES": NAMES, "MEASURES": MEASURES}
    assert printed_by(ONE_FAILURE, cwd=source.parents[2], **variables) == "sound"


NO_ROOM_FOR_A_THREAD = """
    import faulthandler, resource, threading, psutil
    import networkx
    from nx_spatial.core.threads import run_chunks
    from nx_spatial.core.unstoppable import wait_for

    faulthandler.dump_traceback_later(60, exit=True)
    networkx.config.backends.spatial.threads = 2
    threading.stack_size(stack := 2**20)
    unlimited = resource.getrlimit(resource.RLIMIT_AS)
    for spare in range(stack - 8192, stack + 65536, 4096):
        used, done = psutil.Process().memory_info().vms, []
        resource.setrlimit(resource.RLIMIT_AS, (used + spare, unlimited[1]))
        run_chunks(3, lambda: abs, done.append, steps=1e9, label="")
        assert wait_for(done.copy) == [0, 1, 2]
        resource.setrlimit(resource.RLIMIT_AS, unlimited)
    print("done")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_memory_cap_that_leaves_no_room_for_a_thread_leaves_the_work_to_the_caller():
    assert printed_by(NO_ROOM_FOR_A_THREAD) == "done"


@pytest.mark.parametrize(
    ("membership", "files"),
    [
        ("0::/job/step", {"job/memory.max": 2**33, "job/step/memory.max": "max"}),
        ("0::/", {"memory.max": 2**33}),
        ("5:cpu:/\n4:memory:/host/path", {"memory/memory.limit_in_bytes": 2**33}),
    ],
)
def test_a_container_has_its_own_limit_and_swap_counts(tmp_path, monkeypatch, membership, files):
    files = {f"sys/fs/cgroup/{name}": limit for name, limit in files.items()}
    for name, content in {"proc/self/cgroup": membership, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n")
    monkeypatch.setattr(memory, "_ROOT", tmp_path)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=2**40))
    monkeypatch.setattr(psutil, "swap_memory", lambda: SimpleNamespace(free=2**33))
    memory.require_memory(2**33 + 1, "what needs swap")
    with pytest.raises(MemoryError, match="what the host could hold"):
        memory.require_memory(2**34, "what the host could hold")
