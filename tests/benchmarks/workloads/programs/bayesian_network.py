"""A Bayesian network, with pgmpy: build its structure, and ask what is independent of what."""

import random

import networkx as nx
from pgmpy.models import DiscreteBayesianNetwork

rng = random.Random(0)
variables = [f"X{index}" for index in range(400)]
model = DiscreteBayesianNetwork()
model.add_nodes_from(variables)
for index, child in enumerate(variables[1:], start=1):
    for _ in range(rng.choice([1, 2, 2, 3])):
        model.add_edge(rng.choice(variables[max(0, index - 60) : index]), child)

results = {
    "order": list(nx.topological_sort(model)),
    "blankets": [sorted(model.get_markov_blanket(variable)) for variable in variables],
    "effects": [len(nx.descendants(model, variable)) for variable in variables],
    "connected": [],
    "relevant": [],
}
for _ in range(500):
    start, end, *observed = rng.sample(variables, 5)
    results["connected"].append(model.is_dconnected(start, end, observed=observed))
    results["relevant"].append(model.get_ancestral_graph([start, end]).number_of_edges())

moral = nx.Graph(model.moralize().edges())
results["width"] = nx.approximation.treewidth_min_degree(moral)[0]
layouts = {"causes": nx.spring_layout(model.get_ancestral_graph(["X200"]), weight=None, seed=0)}
