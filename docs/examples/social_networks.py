"""The standard topics of a course on social networks, each with its numbers and a picture.

    python docs/examples/social_networks.py [--output FOLDER] [--edges FILE] [--quick]

The analysis is ordinary networkx code, run with the backend on. Needs matplotlib.
"""

import argparse
from pathlib import Path

import networkx as nx
import numpy as np
from matplotlib.figure import Figure
from scipy.special import lambertw

import nx_spatial


def panels(count=1, width=6.4, height=4.0):
    return Figure((width, height), layout="constrained").subplots(1, count)


def giant_component(options):
    """A random graph's largest component leaps from tiny to giant at mean degree 1."""
    sizes, samples = ([100, 1000], 2) if options.quick else ([100, 10_000], 10)
    records = []
    for n in sizes:
        for degree in np.linspace(0, 4, 9 if options.quick else 21):
            for seed in range(samples):
                G = nx.gnm_random_graph(n, round(n * degree / 2), seed=seed)
                share = max(map(len, nx.connected_components(G))) / n
                records.append({"n": n, "mean degree": degree, "largest component's share": share})

    ax = panels()
    c = np.linspace(1.001, 4, 200)
    ax.plot(c, 1 + lambertw(-c * np.exp(-c)).real / c, "k--", label="S = 1 - exp(-cS)", zorder=3)
    nx_spatial.plot_sweep(records, "mean degree", "largest component's share", by="n", ax=ax)
    print(f"At mean degree 4, the giant component holds {share:.0%} of the nodes.")
    return ax.figure


def small_worlds(options):
    """A few shortcuts shorten a ring's paths long before they destroy its clustering."""
    n, samples = (200, 2) if options.quick else (1000, 20)
    ring = nx.watts_strogatz_graph(n, 10, 0)
    measures = {
        "clustering": nx.average_clustering,
        "mean path length": nx.average_shortest_path_length,
    }
    of_ring = {name: measure(ring) for name, measure in measures.items()}
    records = []
    for p in np.geomspace(1e-4, 1, 5 if options.quick else 13):
        for seed in range(samples):
            G = nx.connected_watts_strogatz_graph(n, 10, p, seed=seed)
            records.append({"p": p} | {name: f(G) / of_ring[name] for name, f in measures.items()})

    ax = panels()
    for name in measures:
        nx_spatial.plot_sweep(records, "p", name, label=name, ax=ax)
    ax.set(xscale="log", xlabel="chance that an edge is rewired", ylabel="relative to the ring")
    effort = {"niter": 1, "nrand": 2} if options.quick else {}
    sigma = nx.sigma(nx.les_miserables_graph(), seed=1, **effort)
    print(f"The cast of Les Miserables has sigma = {sigma:.1f}; above 1 is a small world.")
    return ax.figure


def power_laws(options):
    """Preferential attachment makes hubs; linking at random does not."""
    n = 3000 if options.quick else 100_000
    graphs = {
        "Barabasi-Albert": nx.barabasi_albert_graph(n, 3, seed=1),
        "Erdos-Renyi": nx.gnm_random_graph(n, 3 * n, seed=1),
    }
    ax = panels()
    for name, G in graphs.items():
        fit = nx_spatial.fit_power_law(G, seed=1)
        plausible = fit.p_value > 0.1
        nx_spatial.plot_degree_distribution(G, fit if plausible else None, label=name, ax=ax)
        verdict = f"plausible, with exponent {fit.alpha:.2f}" if plausible else "ruled out"
        print(f"{name}: a power law is {verdict} (p = {fit.p_value:.2f}).", end=" ")
        print(f"Clustering is {nx.average_clustering(G):.4f}.")
    return ax.figure


def medici(options):
    """The Medici had a few more marriage ties than their rivals, and twice the betweenness."""
    G = nx.florentine_families_graph()
    betweenness = nx.betweenness_centrality(G)
    random_walk = nx.current_flow_betweenness_centrality(G)
    print(f"{'':10} degree  shortest-path  random-walk betweenness")
    for family in sorted(G, key=betweenness.get, reverse=True)[:4]:
        scores = f"{G.degree[family]:6} {betweenness[family]:14.3f} {random_walk[family]:12.3f}"
        print(f"{family:10} {scores}")

    pos = nx_spatial.spring_layout(G, iterations=200, seed=3, method="energy")
    ax = nx_spatial.draw_spatial(
        G, betweenness, pos=pos, label="betweenness", node_size=160, ax=panels(height=4.8)
    )
    backing = {"facecolor": "white", "alpha": 0.7, "linewidth": 0, "pad": 0.5}
    for family, at in pos.items():
        ax.annotate(family, at, (0, 9), textcoords="offset points", ha="center", bbox=backing)
    return ax.figure


def karate_club(options):
    """Cutting the edges of highest betweenness foretells how Zachary's club broke up."""
    G = nx.karate_club_graph()
    halves = next(nx.community.girvan_newman(G))
    print("Girvan-Newman splits off members", *sorted(member + 1 for member in halves[0]))
    wrong = [v + 1 for v in G if (v in halves[0]) != (G.nodes[v]["club"] == "Mr. Hi")]
    print("It misplaces only members", *wrong)

    pos = nx_spatial.spring_layout(G, weight=None, seed=1)
    left, right = panels(2, width=8, height=3.6)
    nx_spatial.draw_spatial(G, halves, pos=pos, ax=left).set_title("Girvan-Newman's first split")
    nx_spatial.draw_spatial(G, "club", pos=pos, ax=right).set_title("The clubs they joined")
    return left.figure


def weak_ties(options):
    """Ties between people with no friends in common are weak, and hold a network together."""
    G = nx.les_miserables_graph()
    overlap = nx.neighborhood_overlap(G)
    bridges = [G[u][v]["weight"] for u, v in nx.local_bridges(G, with_span=False)]
    mean = G.size("weight") / G.size()
    print(f"The {len(bridges)} local bridges have mean weight {np.mean(bridges):.1f};", end=" ")
    print(f"all ties have {mean:.1f}.")

    records = []
    rng = np.random.default_rng(1)
    for _ in range(2 if options.quick else 20):  # Ties of equal weight go in a random order.
        ties = sorted(G.edges, key=lambda tie: G.edges[tie]["weight"] + rng.random())
        for first, order in (("weakest", ties), ("strongest", ties[::-1])):
            for cut in range(0, len(ties), 12):
                rest = nx.Graph(order[cut:])
                largest = max(map(len, nx.connected_components(rest)))
                records.append({"first": first, "ties cut": cut, "largest component": largest})

    left, right = panels(2, width=9, height=4)
    pos = nx_spatial.spring_layout(G, weight=None, seed=1)
    nx_spatial.draw_spatial(
        G, overlap, pos=pos, label="overlap", node_size=5, edge_width=1, ax=left
    )
    nx_spatial.plot_sweep(records, "ties cut", "largest component", by="first", ax=right)
    return left.figure


def communities(options):
    """Louvain's groups, on a layout that knows nothing of them."""
    if options.edges:
        G = nx.read_edgelist(options.edges, data=False)
    else:
        unit = 10 if options.quick else 100
        sizes = [unit * share for share in (10, 8, 6, 5, 4, 3, 2, 2)]
        G = nx.random_partition_graph(sizes, 4 / unit, 0.03 / unit, seed=1)
    groups = nx.community.louvain_communities(G, seed=1)
    modularity = nx.community.modularity(G, groups)
    print(f"Louvain finds {len(groups)} communities, with modularity {modularity:.2f}.")
    pos = nx_spatial.spring_layout(G, seed=1)
    return nx_spatial.draw_spatial(G, groups, pos=pos, ax=panels(height=4.8)).figure


TOPICS = [giant_component, small_worlds, power_laws, medici, karate_club, weak_ties, communities]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--output", type=Path, default=Path(), help="the folder for the pictures")
    parser.add_argument("--edges", type=Path, help="an edge list in which to find communities")
    parser.add_argument("--quick", action="store_true", help="small graphs and few samples")
    options = parser.parse_args()
    if options.edges and not options.edges.is_file():
        parser.error(f"there is no file {options.edges}")
    options.output.mkdir(parents=True, exist_ok=True)
    with nx_spatial.enable():
        for topic in TOPICS:
            print(f"\n# {topic.__doc__}")
            name = topic.__name__.replace("_", "-")
            topic(options).savefig(options.output / f"social-{name}.png", dpi=100)


if __name__ == "__main__":
    main()
