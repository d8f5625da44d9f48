"""Our own functions say what is wrong with the arguments that are easily mistaken."""

import networkx as nx
import pytest
from matplotlib.figure import Figure

import nx_spatial

G = nx.spatial_lattice_graph(4, 4)
MISTAKES = {
    "a statistic must be a function": lambda: nx_spatial.compare_to_null(G, 0.5),
    "executor must be": lambda: nx_spatial.sweep(nx.path_graph, {"n": 3}, len, executor=4),
    "expected a list of mappings": lambda: nx_spatial.plot_sweep("records.csv", "n", "len"),
    "ax must be one": lambda: nx_spatial.draw_spatial(G, ax=Figure().subplots(1, 2)),
    "several results": lambda: nx_spatial.draw_spatial(G, nx.reach_centrality(G, [1, 2])),
    "what compare_to_null returns": lambda: nx_spatial.plot_null([1.0, 2.0]),
    "what fit_power_law returns": lambda: nx_spatial.plot_degree_distribution(G, True),
    "degrees must be": lambda: nx.spatial_configuration_model(100, 2),
    "fitness must be": lambda: nx.geographical_fitness_graph(3, 2, theta=1, fitness="size"),
    "node_weight must be": lambda: nx.reach_centrality(G, 1, node_weight=len),
    "min_length must be": lambda: nx.orientation_entropy(G, min_length="5"),
    "k must be": lambda: nx.nearest_neighbors_graph(G, 2.0),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_the_error_names_the_mistake(message):
    with pytest.raises(TypeError, match=message):
        MISTAKES[message]()
