"""An ontology, with nxontology: the information content of terms, and their similarity."""

import random

import networkx as nx
from nxontology import NXOntology

rng = random.Random(0)
terms = [f"GO:{number:07d}" for number in range(20_000)]
draft = NXOntology()
for index, term in enumerate(terms):
    draft.add_node(term, name=f"process {index}", obsolete=index > 6000 and rng.random() < 0.02)
    broader = range(index // 6, (index + 2) // 3)
    for parent in rng.sample(broader, min(len(broader), rng.choice([1, 1, 2]))):
        draft.add_edge(terms[parent], term)
draft.write_node_link_json("ontology.json")

ontology = NXOntology.read_node_link_json("ontology.json")
obsolete = [term for term, flag in ontology.graph.nodes(data="obsolete") if flag]
ontology.graph.remove_nodes_from(obsolete)
ontology.freeze()

terms = list(ontology.graph)
results = {
    "roots": sorted(ontology.roots),
    "leaves": len(ontology.leaves),
    "depth": [ontology.node_info(term).depth for term in terms[:1000]],
    "content": [ontology.node_info(term).intrinsic_ic_sanchez for term in terms],
    "similarity": [ontology.similarity(*rng.sample(terms, 2)).lin for _ in range(5000)],
}

lineage = ontology.graph.subgraph(ontology.similarity(*terms[-2:]).union_ancestors).copy()
for layer, generation in enumerate(nx.topological_generations(lineage)):
    for term in generation:
        lineage.nodes[term]["layer"] = layer
layouts = {"lineage": nx.multipartite_layout(lineage, subset_key="layer")}
