"""networkx's own force-directed layouts. At 2,000 nodes, networkx takes up to a minute for each."""

from functools import partial

import networkx as nx

from tests.benchmarks.job import Job

LAYOUTS = {
    "nx.spring_layout by energy": lambda G: nx.spring_layout(G, seed=1, method="energy"),
    "nx.spring_layout by force": lambda G: nx.spring_layout(G, seed=1, method="force"),
    "nx.kamada_kawai_layout": lambda G: nx.kamada_kawai_layout(G),
    "nx.forceatlas2_layout": lambda G: nx.forceatlas2_layout(G, seed=1),
}

for name, call in LAYOUTS.items():
    job = partial(Job, call=call, extra=True)
    job(f"{name}, 10 nodes", "scale-free:10", target=1)
    job(f"{name}, 2,000 nodes", "scale-free:2000", target=20)
