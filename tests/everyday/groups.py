"""Cliques and their relatives."""

from tests.everyday import arguments_of


@arguments_of("k_truss")
def triangles(G):
    return {"k": 3}


@arguments_of("max_weight_clique")
def node_weights(G):
    return {"weight": "group"}
