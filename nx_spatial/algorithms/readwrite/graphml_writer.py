"""Writes GraphML as text, byte for byte as networkx does through a tree of elements."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import networkx as nx
from networkx.readwrite.graphml import GraphML

from nx_spatial.core.registry import Declined, Limit, replaces

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_IN_TEXT = str.maketrans(_ENTITIES)
_IN_ATTRIBUTE = str.maketrans(
    _ENTITIES | {'"': "&quot;", "\r": "&#13;", "\n": "&#10;", "\t": "&#09;"}
)
_is_special = re.compile('[&<>"\r\n\t]').search
_ROOT = (
    f'graphml xmlns="{GraphML.NS_GRAPHML}" xmlns:xsi="{GraphML.NS_XSI}" '
    f'xsi:schemaLocation="{GraphML.SCHEMALOCATION}"'
)
_UNUSUAL = "an attribute whose name is not a string, or whose value GraphML cannot hold"


def _quoted(value: Any) -> str:
    text = str(value)
    return f'"{text.translate(_IN_ATTRIBUTE) if _is_special(text) else text}"'


class _Writer:
    """Makes the elements of one document, and declares each key when it is first used."""

    def __init__(self, prettyprint: bool, infer_numeric_types: bool, named_key_ids: bool) -> None:
        self.indents = ["\n" + "  " * level if prettyprint else "" for level in range(4)]
        self.infers, self.names_ids = infer_numeric_types, named_key_ids
        self.keys: list[str] = []
        self.ids: dict[tuple[str, str, str], str] = {}
        self.graphml: Any = GraphML()
        self.graphml.construct_types()

    def element(self, level: int, start: str, children: str) -> str:
        """`start` is the element's name, with its attributes."""
        indent = self.indents[level]
        if not children:
            return f"{indent}<{start} />"
        return f"{indent}<{start}>{children}{indent}</{start.partition(' ')[0]}>"

    def data(
        self, scope: str, records: Iterable[Mapping[str, Any]], defaults: Any
    ) -> Iterator[str]:
        """The data elements of each record. `records` may be read twice."""
        indent = self.indents[2 if scope == "graph" else 3]
        types: dict[str, set[type]] = defaultdict(set)
        if self.infers:
            for record in records:
                for name, value in record.items():
                    types[name].add(type(value))
        starts: dict[tuple[str, type], str] = {}
        for record in records:
            elements = ""
            for name, value in record.items():
                start = starts.get((name, type(value)))
                if start is None:
                    key = self._key(scope, name, types[name] or {type(value)}, defaults)
                    start = starts[name, type(value)] = f"{indent}<data key={key}"
                text = str(value)
                if "&" in text or "<" in text or ">" in text:
                    text = text.translate(_IN_TEXT)
                elements += f"{start}>{text}</data>" if text else f"{start} />"
            yield elements

    def _key(self, scope: str, name: str, types: set[type], defaults: Any) -> str:
        """The quoted id of the key for values of these types."""
        known = self.graphml.xml_type
        if type(name) is not str or type(defaults) is not dict or not types <= known.keys():
            raise Declined(_UNUSUAL)
        kinds = {known[kind] for kind in types}
        if len(types) == 1:
            kind = kinds.pop()
        elif "string" in kinds:
            kind = "string"
        else:
            kind = "double" if kinds & {"float", "double"} else "long"
        if (scope, name, kind) not in self.ids:
            key = _quoted(name if self.names_ids else f"d{len(self.ids)}")
            self.ids[scope, name, kind] = key
            default = ""
            if defaults.get(name) is not None:
                text = str(defaults[name]).translate(_IN_TEXT)
                default = self.indents[2] + (
                    f"<default>{text}</default>" if text else "<default />"
                )
            start = f'key id={key} for="{scope}" attr.name={_quoted(name)} attr.type="{kind}"'
            self.keys.append(self.element(1, start, default))
        return self.ids[scope, name, kind]


def _edge_starts(edges: Iterable[tuple[Any, ...]], id_attribute: Any) -> Iterator[str]:
    for edge in edges:
        start = f"edge source={_quoted(edge[0])} target={_quoted(edge[1])}"
        if id_attribute and id_attribute in edge[-1]:
            yield f"{start} id={_quoted(edge[-1][id_attribute])}"
        else:
            yield f"{start} id={_quoted(edge[2])}" if len(edge) == 4 else start


def _graph(G: Any, writer: _Writer, id_attribute: Any) -> str:
    start = f'graph edgedefault="{"directed" if G.is_directed() else "undirected"}"'
    if (name := G.graph.get("id")) is not None:
        if type(name) is not str:
            raise Declined(_UNUSUAL)
        start += f" id={_quoted(name)}"
    own = {k: v for k, v in G.graph.items() if k not in ("id", "node_default", "edge_default")}
    (own_data,) = writer.data("graph", [own], {})
    edges = list(G.edges(keys=True, data=True) if G.is_multigraph() else G.edges(data=True))
    children: list[str] = []
    for scope, starts, records in (
        ("node", (f"node id={_quoted(node)}" for node in G), G.nodes.values()),
        ("edge", _edge_starts(edges, id_attribute), [edge[-1] for edge in edges]),
    ):
        data = writer.data(scope, records, G.graph.get(f"{scope}_default", {}))
        children += [writer.element(2, *item) for item in zip(starts, data, strict=True)]
    return writer.element(1, start, "".join([*children, own_data]))


@replaces(
    "networkx.write_graphml_xml",
    declines=(
        Limit(_UNUSUAL),
        Limit(
            "a stream that is not binary and buffered",
            "path",
            lambda file: not isinstance(file, io.BufferedIOBase),
        ),
        Limit(
            "an encoding other than UTF-8, ASCII or Latin-1",
            "encoding",
            lambda name: (
                str(name).lower() not in ("utf-8", "utf8", "ascii", "latin-1", "iso-8859-1")
            ),
        ),
    ),
    note="`write_graphml` calls it unless lxml is installed.",
)
def write_graphml_xml(
    G: nx.Graph,
    path: Any,
    encoding: str = "utf-8",
    prettyprint: bool = True,
    infer_numeric_types: bool = False,
    named_key_ids: bool = False,
    edge_id_from_attribute: str | None = None,
) -> None:
    writer = _Writer(prettyprint, infer_numeric_types, named_key_ids)
    graph = _graph(G, writer, edge_id_from_attribute)
    G.graph.pop("id", None)  # networkx removes it, too.
    end = writer.indents[0]
    head = f"<?xml version='1.0' encoding='{encoding}'?>\n<{_ROOT}>"
    for text in (head, "".join(reversed(writer.keys)), graph, f"{end}</graphml>{end}"):
        path.write(text.encode(encoding, "xmlcharrefreplace"))
    path.flush()
