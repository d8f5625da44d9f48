"""The functions that set attributes."""

from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.graphs import ABSENT, graphs


def values_for(draw, keys, strangers):
    """`values` and `name` in each of their forms. Now and then an item is bad."""
    keys = draw(st.lists(st.sampled_from([*keys, *keys, *strangers]), max_size=12))
    attributes = st.sampled_from([{"a": 1}, {"weight": 2, 3: 4}, {}, [("b", 5)]] * 4 + [7])
    return draw(
        st.sampled_from(
            [
                ({key: i for i, key in enumerate(keys)}, "weight"),
                ({key: draw(attributes) for key in keys}, None),
                ([1, 2], "new"),
                (0.5, 0),
                (0.5, None),
            ]
        )
    )


@case("set_node_attributes", mutates=True)
def node_values(draw):
    G = draw(graphs(views=False))
    return (G, *values_for(draw, G, [ABSENT])), {}


@case("set_edge_attributes", mutates=True)
def edge_values(draw):
    G = draw(graphs(views=False))
    return (G, *values_for(draw, G.edges, [(ABSENT, 0), (0, ABSENT, 0)])), {}
