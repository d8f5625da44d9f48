"""The parsers against networkx's, on files that are odd, damaged or hostile."""

import bz2
import copy
import gc
import gzip
import io
import json
import warnings
from types import MappingProxyType

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from networkx.readwrite.gml import literal_destringizer

import nx_spatial
from tests.documents import WRITERS, written

CLASSES = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]
one_of = st.sampled_from


def described(G):
    """All that a program can see of a graph: its types, its order, and which dicts are one."""
    sides = [G._node, G._adj, G._pred if G.is_directed() else {}]
    dicts = [edge for side in sides[1:] for row in side.values() for edge in row.values()]
    if G.is_multigraph():
        dicts += [data for edge in dicts for data in edge.values()]
    dicts += [row for side in sides for row in side.values()]
    first = {}
    return type(G), repr([G.graph, sides]), [first.setdefault(id(d), len(first)) for d in dicts]


def result_of(function, source, options, **backend):
    options = copy.deepcopy(options)
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            result = described(function(source(), **options, **backend))
        except NotImplementedError:
            raise
        except Exception as error:
            result = type(error), str(error)
    into = options.get("create_using")
    warned = [str(w.message) for w in caught if w.category is UserWarning]
    return result, warned, described(into) if isinstance(into, nx.Graph) else None


def assert_reads_alike(function, source, /, *, may_decline=False, **options):
    """`source()` makes the input anew."""
    with nx_spatial.disable():
        theirs = result_of(function, source, options)
    if may_decline:
        with nx_spatial.enable():
            assert result_of(function, source, options) == theirs
    try:
        ours = result_of(function, source, options, backend="spatial")
    except NotImplementedError:
        assert may_decline
    else:
        assert ours == theirs


def options_of(**choices):
    return st.fixed_dictionaries({}, optional={k: one_of(v) for k, v in choices.items()})


def joined(pieces, separator="", most=8):
    return st.lists(pieces, max_size=most).map(separator.join)


def mostly(usual, odd):
    return one_of(usual * (1 + 8 * len(odd) // len(usual)) + odd)


@st.composite
def damaged(draw, documents, pieces):
    """A document, perhaps with a few characters replaced."""
    text = draw(documents)
    for _ in range(draw(one_of([0, 0, 1, 2]))):
        start = draw(st.randoms(use_true_random=True)).randint(0, len(text))
        text = text[:start] + draw(one_of(pieces)) + text[start + draw(st.integers(0, 2)) :]
    return text


# Edge lists and adjacency lists.

NODES = mostly(["1", "2", "3", "01"], ["-4", "+1", "1_0", "a", "é", "٣", "1.0", "9" * 19, "😀", ""])
LITERALS = mostly(
    ["1", "-2.5", "1e-07", "'a'", "True", "False", "None", "0", "-0.0", "1.", "''", "9" * 20],
    ["01", "00", "1j", "[1, 2]", '"b"', r"'\n'", "'a  b'", "'a,b'", "inf", "Nones", "1e", "-", "'"],
)
NAMES = mostly(["'weight'", "'é'", "'key'"], ["1", "'self'", "'u_of_edge'", "'v_for_edge'", "w"])
DICTS = joined(st.tuples(NAMES, LITERALS).map(": ".join), ", ", 3).map("{{{}}}".format)
SCRAPS = [*" \t\r\n#,{}':\0\x1c\x85\xa0\ufeff\u2028", "//", "\r\n", ""]
LINE_OPTIONS = {
    "comments": ["#", "//", "", "\n", "1"],
    "create_using": [*CLASSES, nx.path_graph(2), nx.path_graph(3, nx.MultiDiGraph)],
    "nodetype": [int, int, str, float, len, lambda x: {"1": 1, "01": 1.0, "3": [3]}.get(x)],
}
COLUMNS = [[("w", float)], (("key", int),), [("a", str), ("a", int)], [], [(1, str)]]


@st.composite
def tables(draw, rest):
    """The text of a table, and its delimiter."""
    delimiter = draw(one_of([None, None, ",", " ", "\t", "::"]))
    line = st.builds(lambda *cells: (delimiter or " ").join(cells), NODES, NODES, *draw(rest))
    text = draw(damaged(joined(line, draw(one_of(["\n", "\n", "\r\n"]))), SCRAPS))
    return text + draw(one_of(["", "\n"])), delimiter


def check_table(form, table, encoding, options):
    text, options["delimiter"] = table
    read, parse = getattr(nx, f"read_{form}"), getattr(nx, f"parse_{form}")
    assert_reads_alike(parse, lambda: iter(text.splitlines(keepends=True)), **options)
    assert_reads_alike(read, lambda: io.BytesIO(text.encode()), encoding=encoding, **options)
    assert_reads_alike(read, lambda: io.StringIO(text), **options)


ENCODINGS = one_of(["utf-8", "utf-8", "ascii", "latin-1", "utf-8-sig", "utf-16"])


@given(tables(one_of([[], [DICTS], [DICTS]])), ENCODINGS, options_of(**LINE_OPTIONS))
def test_edge_lists_with_dicts(table, encoding, options):
    check_table("edgelist", table, encoding, options)


@given(
    tables(one_of([[NODES], [LITERALS], [NODES, NODES]])),
    ENCODINGS,
    options_of(**LINE_OPTIONS | {"comments": ["#", None]}),
    one_of([False, *COLUMNS]),
)
def test_edge_lists_with_columns(table, encoding, options, data):
    check_table("edgelist", table, encoding, options | {"data": data})
    assert_reads_alike(nx.read_weighted_edgelist, lambda: io.BytesIO(table[0].encode()), **options)


@given(damaged(DICTS, SCRAPS))
def test_dict_literals(literal):
    assert_reads_alike(nx.parse_edgelist, lambda: [f"1 2 {literal}"], comments=None)


@given(tables(one_of([[], [NODES] * 3])), ENCODINGS, options_of(**LINE_OPTIONS))
def test_adjacency_lists(table, encoding, options):
    check_table("adjlist", table, encoding, options)


class Counting(nx.Graph):
    def add_edge(self, u, v, **attributes):
        super().add_edge(u, v, number=len(self), **attributes)


class Rooted(nx.DiGraph):
    def __init__(self):
        super().__init__([("2", "root")])


@pytest.mark.parametrize(
    "options",
    [
        {"create_using": Counting},
        {"create_using": Counting([(7, 8)])},
        {"create_using": Rooted},
        {"create_using": nx.freeze(nx.path_graph(2))},
        {"create_using": "graph"},
        {"delimiter": ""},
        {"comments": b"#"},
        {"data": None},
        {"data": ["weight"]},
    ],
)
def test_an_iterator_is_whole_for_networkx_after_unusual_arguments(options):
    lines = ["1 2", "2 3", "3 4 {}"]
    assert_reads_alike(nx.parse_edgelist, lambda: iter(lines), may_decline=True, **options)


@pytest.mark.parametrize("line", [b"1 2", None, 3])
def test_a_line_that_is_not_text(line):
    for parse in (nx.parse_edgelist, nx.parse_adjlist):
        assert_reads_alike(parse, lambda: ["0 1", line], create_using=nx.Graph())


def test_an_error_that_networkx_would_not_repeat_is_passed_on():
    errors = [TimeoutError()]

    def convert(text):
        if errors:
            raise errors.pop()
        return text

    with pytest.raises(TimeoutError):
        nx.parse_edgelist(["1 2"], nodetype=convert, backend="spatial")
    assert gc.isenabled()


@pytest.mark.parametrize("cls", CLASSES)
@pytest.mark.parametrize("odd", ["2 1 {'w': 2}", "2 1 {'key': 5}", "2 1 {'self': 5}", "2 x"])
def test_deferred_edges_come_before_later_ones(cls, odd):
    lines = ["3 1", "1 2", "2 1", "1 1", "1 2 {'w': 1}", "2 3", odd, "1 2", "4 1", "3 2"]
    for into in (cls, cls()):
        assert_reads_alike(nx.parse_edgelist, lambda: lines, nodetype=int, create_using=into)


def test_more_repeated_edges_than_are_deferred():
    lines = ["3 1 2", "1" + " 2" * 140_000, "2 1 3", "4 2 1"]
    assert_reads_alike(nx.parse_adjlist, lambda: lines, create_using=nx.DiGraph)


def test_an_alarm_does_not_wait_for_the_deferred_edges(monkeypatch):
    def ring(text):
        raise TimeoutError

    monkeypatch.setattr("_nx_spatial.parsers.line_formats.literal_eval", ring)
    G = nx.Graph()
    with pytest.raises(TimeoutError):
        nx.parse_edgelist(["a b", "b c {'w': [1]}"], create_using=G, backend="spatial")
    assert nx.to_dict_of_lists(G) == {"a": [], "b": []}


def test_a_subclass_of_list_sees_the_edges_so_far():
    G = nx.Graph()

    class Lines(list):
        def __iter__(self):
            return (f"{word} {G.number_of_edges()}" for word in super().__iter__())

    nx.parse_edgelist(Lines("ab"), create_using=G, backend="spatial")
    assert list(G.edges) == [("a", "0"), ("b", "1")]


def test_a_node_type_sees_the_edges_so_far():
    G = nx.Graph()

    def node(text):
        return text + str(G.number_of_edges())

    nx.parse_edgelist(["a b", "a b"], nodetype=node, create_using=G, backend="spatial")
    assert list(G.edges) == [("a0", "b0"), ("a1", "b1")]


def test_the_collector_runs_while_a_generator_makes_the_lines():
    lines = (f"{i} {gc.isenabled()}" for i in range(2))
    assert list(nx.parse_edgelist(lines, backend="spatial")) == ["0", "True", "1"]


def test_the_collector_runs_while_a_reader_waits_on_a_pipe():
    class Pipe(io.RawIOBase):
        def __init__(self):
            self.lines = (f"a {gc.isenabled()}\n".encode() for _ in range(1))

        def readable(self):
            return True

        def readinto(self, buffer):
            return io.BytesIO(next(self.lines, b"")).readinto(buffer)

    assert list(nx.read_edgelist(io.BufferedReader(Pipe()), backend="spatial")) == ["a", "True"]


@pytest.mark.parametrize("cls", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("parse", [nx.parse_edgelist, nx.parse_adjlist])
def test_the_iterator_of_the_lines_may_remove_nodes(parse, cls):
    def states(backend):
        G, seen = cls(), []

        def lines():
            for edit in (lambda: G.remove_node(1), G.clear, G.clear_edges, lambda: None):
                yield from ("1 2", "3 1")
                seen.append(repr((G._node, G._adj, getattr(G, "_pred", None))))
                edit()

        parse(lines(), create_using=G, nodetype=int, backend=backend)
        return seen

    assert states("spatial") == states("networkx")


# GML.

GML_VALUES = mostly(
    ["1", "-2", "+.5", "3.", "1.5E-3", '"a"', '"()"', '"[]"', '"&amp;&#233;&x;"', '"(1, 2)"', "NAN",
    "-INF", "INF", '"_networkx_list_start"', "[ x 1 x 2 ]", "[]", "9" * 25, '"a # b"', '"7"'],
    ["1e5", "word", '"two\n lines"', "+INFe3", ".", '"é"', "]"],
)  # fmt: skip
GML_KEYS = mostly(["w", "w", "key", "a_1", "name"], ["self", "u_of_edge", "label", "node", "id"])
GML_PAIRS = joined(st.tuples(GML_KEYS, GML_VALUES).map(" ".join), "\n", 3)
GML_SCRAPS = [*' \n\r\x0c\x1c"#[].-e1_é\0', '# "\n', "# note\n", ""]


@st.composite
def gml_documents(draw):
    ids = draw(st.lists(one_of(["0", "1", "2", "3", "n", '"s"', "2.5"]), min_size=1, unique=True))
    end = mostly(ids, ["1.0"])
    items = [f'node [ id {n} label "{9 - i}" {draw(GML_PAIRS)} ]' for i, n in enumerate(ids)]
    edge = st.builds("edge [ source {} target {} {} ]".format, end, end, GML_PAIRS)
    items += draw(st.lists(edge, max_size=5))
    items += [f"directed {draw(one_of('01'))} multigraph {draw(one_of('011'))} {draw(GML_PAIRS)}"]
    return 'Creator "x"\ngraph [\n{}\n]'.format("\n".join(draw(st.permutations(items))))


@given(
    damaged(gml_documents(), GML_SCRAPS),
    options_of(label=["id", None, "label", "w"], destringizer=[literal_destringizer, int]),
)
def test_gml(text, options):
    assert_reads_alike(nx.read_gml, lambda: io.BytesIO(text.encode()), may_decline=True, **options)
    for lines in (text, text.splitlines(keepends=True)):
        assert_reads_alike(nx.parse_gml, lambda x=lines: x, may_decline=True, **options)


def test_usual_gml_is_not_declined():
    text = """# A comment.
    graph [ multigraph 1 name "a &amp; b" tags "_networkx_list_start" tags "x" empty "[]"
      node [ id a label "é" graphics [ x -1.5e3 y +INF ] ] node [ id 2 label 5 size NAN ]
      edge [ source 2 target a key 1 ] edge [ source a target 2 ]  # "Another."
    ]"""
    assert_reads_alike(nx.parse_gml, lambda: text)
    assert_reads_alike(nx.parse_gml, text.splitlines, label=None)


def test_deep_nesting_in_gml_does_not_exhaust_the_stack():
    with nx_spatial.enable(), pytest.raises(RecursionError):
        nx.parse_gml("graph [" + " a [" * 200_000)


# GraphML.

ROOT = '<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="urn:y">'
KEYS = """
<key id="i" for="node" attr.name="size" attr.type="int"><desc/><default>3</default></key>
<key id="f" for="edge" attr.name="weight" attr.type="double"><default> 1 </default></key>
<key id="b" for="all" attr.name="open" attr.type="boolean"><default>TRUE</default></key>
<key id="s" attr.name="id" attr.type="string"/><key id="k" attr.name="key" attr.type="long"/>
<key id="y" yfiles.type="nodegraphics"/><key id="é" attr.name="self" attr.type="string"/>"""
TEXTS = mostly(["1", "0", "", "1<!-- -->", "<![CDATA[0]]>", "&#49;"], [" 2\r\n", "é&lt;", "<y:a/>"])
DATA = st.builds('<data key="{}">{}</data>'.format, mostly([*"ifbsky"], [*"éz"]), TEXTS)
OTHERS = ["<desc>a<node id='9'/></desc>", "<y:data key='i'/>", "text", "<?pi ?>", "<locator/>"]
CHILDREN = joined(DATA | DATA | mostly(OTHERS, ["<port/>", "<graph/>", "<hyperedge/>"]), most=3)
IDS = mostly(['"1"', '"2"', '"3"', '"01"'], ['"é"', '""'])
EXTRAS = mostly(
    ["", "", 'id="0"', 'id="1"', 'id="e"', 'id=""'],
    ['directed="true"', 'directed="false"', 'y:id="4"'],
)
ITEMS = (
    st.builds("<node id={}>{}</node>".format, IDS, CHILDREN)
    | st.builds("<edge source={} target={} {}>{}</edge>".format, IDS, IDS, EXTRAS, CHILDREN)
    | st.builds("<edge source={} target={} {}/>".format, IDS, IDS, EXTRAS)
    | mostly(
        ['<data key="s">x</data>'], ["<node/>", "<edge/>", '<node yfiles.foldertype="group"/>']
    )
)
GRAPHML = st.builds(
    '{}{}{}<graph edgedefault="{}">{}</graph>{}</graphml>'.format,
    mostly(
        ["", '<?xml version="1.0" encoding="iso-8859-1"?>', "\ufeff"],
        ['<?xml version="1.0" encoding="cp1252"?>', '<!DOCTYPE graphml [<!ENTITY a "b">]>'],
    ),
    mostly([ROOT], ["<graphml>"]),
    mostly([KEYS], [KEYS + '<key id="u" attr.name="u"/>', KEYS * 2, KEYS.replace(">3<", "><")]),
    one_of(["directed", "undirected"]),
    joined(ITEMS, "\n"),
    mostly([""], ["<graph><hyperedge/></graph>", '<key id="i" attr.name="n" attr.type="float"/>']),
)


@given(
    GRAPHML | damaged(GRAPHML, [*'<>&"/ 1\0', ""]),
    one_of(["utf-8", "utf-8", "utf-16"]),
    options_of(node_type=[int, float, len], edge_key_type=[str, float], force_multigraph=[True]),
)
def test_graphml(text, encoding, options):
    content, options["may_decline"] = text.encode(encoding), True
    assert_reads_alike(nx.read_graphml, lambda: io.BytesIO(content), **options)
    assert_reads_alike(nx.parse_graphml, lambda: text, **options)
    assert_reads_alike(nx.parse_graphml, lambda: content, **options)


def test_usual_graphml_is_not_declined():
    text = f"""{ROOT}{KEYS}<graph><desc>A graph.</desc><edge source="2" target="1" id="e">
    <data key="b">False</data><data key="y">{"é&amp;" * 100_000}</data></edge><node id="1"/>
    <data key="s"/></graph></graphml>"""
    assert_reads_alike(nx.parse_graphml, lambda: text)
    assert_reads_alike(nx.read_graphml, lambda: io.BytesIO(text.encode("utf-16")), node_type=int)


# Node-link data.

JSON_NODES = mostly([0, 1, 2, "a", 1.0, True, [1, 2], (1, 2)], [[1, [2]], None, {}])
RECORDS = st.builds(
    lambda ends, rest, more, kind: kind(rest | ends | dict.fromkeys(more)),
    st.fixed_dictionaries({"source": JSON_NODES, "target": JSON_NODES}),
    st.dictionaries(mostly(["id", "key", "w", 1, "1"], ["self", "u_of_edge"]), JSON_NODES),
    one_of(["", "abcd"]),
    mostly([dict], [MappingProxyType]),
)


@given(
    st.fixed_dictionaries(
        {"nodes": st.lists(RECORDS, max_size=3), "edges": st.lists(RECORDS, max_size=6)},
        optional={"directed": st.booleans(), "multigraph": st.booleans(), "graph": st.just([])},
    ),
    options_of(directed=[True], multigraph=[False], name=["w", 1], key=["w"], source=["id"]),
)
def test_node_link_data(data, options):
    assert_reads_alike(nx.node_link_graph, lambda: data, **options)


def test_node_link_graph_shares_the_graph_attributes_alone():
    data = json.loads(json.dumps(nx.node_link_data(nx.karate_club_graph())))
    before = copy.deepcopy(data)
    G = nx.node_link_graph(data, backend="spatial")
    G.nodes[0]["club"] = G[0][1]["weight"] = None
    assert G.graph is data["graph"]
    assert data == before


# Files.


@pytest.mark.parametrize("form", WRITERS)
def test_compressed_files_of_several_blocks(form, tmp_path):
    G = nx.relabel_nodes(nx.gnm_random_graph(200, 700, seed=1), lambda n: f"{'é' * 50}{n}")
    nx.set_edge_attributes(G, 0.5, "weight")
    for suffix, compress in {"txt": bytes, "gz": gzip.compress, "bz2": bz2.compress}.items():
        path = tmp_path / f"graph.{suffix}"
        path.write_bytes(compress(written(G, form)))
        assert_reads_alike(getattr(nx, f"read_{form}"), path.__str__)
    assert_reads_alike(getattr(nx, f"read_{form}"), lambda: tmp_path / "missing")


class Pipe(io.BytesIO):
    def seekable(self):
        return False

    def seek(self, *_):
        raise io.UnsupportedOperation


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (nx.read_gml, 'graph [ node [ id 1 label "two\n lines"\n ] ]'),
        (nx.read_graphml, f"{ROOT}<graph><node id='1'><port/></node></graph></graphml>"),
    ],
)
def test_networkx_gets_a_declined_file_where_it_stood(read, text):
    def after_a_header():
        file = io.BytesIO(b"header\n" + text.encode())
        file.readline()
        return file

    with pytest.raises(NotImplementedError):
        read(after_a_header(), backend="spatial")
    for source in (
        after_a_header,
        lambda: Pipe(text.encode()),
        lambda: gzip.GzipFile(fileobj=Pipe(gzip.compress(text.encode()))),
        lambda: gzip.GzipFile(fileobj=io.BytesIO(gzip.compress(text.encode()))),
        lambda: io.StringIO(text),
    ):
        assert_reads_alike(read, source, may_decline=True)
