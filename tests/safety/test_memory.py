"""Wherever memory runs out, a call raises MemoryError, and leaves the graph and Python sound."""

import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.processes import printed_by

ONE_FAILURE = """
    import ctypes, faulthandler, os, random, networkx as nx
    from tests.calls import arguments_for, call
    from tests.differential.compare import public_function

    faulthandler.enable()
    library = ctypes.PyDLL(os.environ["LD_PRELOAD"])
    library.spare_numpy_buffers()
    fuse = ctypes.c_long.in_dll(library, "fuse")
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
    headers = sysconfig.get_path("include")
    subprocess.run(["cc", "-shared", "-fPIC", "-I", headers, "-o", library, source], check=True)
    variables = {"LD_PRELOAD": str(library), "NAMES": NAMES, "MEASURES": MEASURES}
    assert printed_by(ONE_FAILURE, cwd=source.parents[2], **variables) == "sound"


NO_ROOM_FOR_A_THREAD = """
    import faulthandler, resource, psutil
    import networkx
    from nx_spatial.core.runtime.threads import run_chunks
    from nx_spatial.core.runtime.unstoppable import wait_for

    faulthandler.dump_traceback_later(60, exit=True)
    networkx.config.backends.spatial.threads = 2
    stack = 2**23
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
