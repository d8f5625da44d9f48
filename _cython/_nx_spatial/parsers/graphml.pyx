"""Reads GraphML (Brandes et al., 2002) from the events of Python's expat, in linear time.

No tree is built, and the handlers take C strings, so only ids and values become objects. It raises
`Unusual` for an error in the file and for what networkx treats apart: ports, hyperedges, yEd's
groups and shapes, keys without a type, several graphs, a DTD, or no namespace.
"""

cimport cython
from cpython.unicode cimport PyUnicode_DecodeUTF8
from libc.stdint cimport int64_t, uint32_t
from libc.string cimport memcpy, strcmp, strncmp

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.parsers.graph_builder cimport GraphBuilder
from _nx_spatial.parsers.text cimport integer

from _nx_spatial.parsers.graph_builder import Unusual


cdef extern from "parsers/expat_api.h":
    ctypedef struct XML_ParserStruct "struct XML_ParserStruct"
    ctypedef XML_ParserStruct* XML_Parser
    ctypedef void (*XML_StartElementHandler)(void*, const char*, const char**) noexcept
    ctypedef void (*XML_EndElementHandler)(void*, const char*) noexcept
    ctypedef void (*XML_CharacterDataHandler)(void*, const char*, int) noexcept
    ctypedef void (*XML_StartDoctypeDeclHandler)(
        void*, const char*, const char*, const char*, int
    ) noexcept
    struct PyExpat_CAPI:
        XML_Parser ParserCreate_MM(const char* encoding, void* memory, const char* separator)
        void ParserFree(XML_Parser)
        int Parse(XML_Parser, const char* text, int length, int final)
        void SetUserData(XML_Parser, void*)
        void SetElementHandler(XML_Parser, XML_StartElementHandler, XML_EndElementHandler)
        void SetCharacterDataHandler(XML_Parser, XML_CharacterDataHandler)
        void SetStartDoctypeDeclHandler(XML_Parser, XML_StartDoctypeDeclHandler)
    PyExpat_CAPI* import_expat() except NULL


cdef enum:
    CHUNK = 1 << 18  # bytes that are read and parsed at a time
    KEY_SLOTS = 256

cdef enum Element:  # the innermost open element that is read
    DOCUMENT, ROOT, KEY, DEFAULT, GRAPH, GRAPH_DATA, ITEM, ITEM_DATA

cdef bytes NAMESPACE = b"http://graphml.graphdrawing.org/xmlns}"
cdef dict BOOLEANS = {"true": True, "false": False, "1": True, "0": False}
cdef dict TYPES = {
    "int": int, "integer": int, "long": int, "float": float, "double": float,
    "boolean": bool, "string": str, "yfiles": str,
}


cdef const char* find_attribute(const char** attributes, const char* name) noexcept:
    while attributes[0] != NULL:
        if strcmp(attributes[0], name) == 0:
            return attributes[1]
        attributes += 2
    return NULL


cdef str attribute(const char** attributes, const char* name):
    cdef const char* value = find_attribute(attributes, name)
    return None if value == NULL else value.decode("utf-8")


cdef object converted(str text, convert):
    if text is not None:
        if convert is str:
            return text
        if convert is int:
            return integer(text, 0, len(text))
    return convert(text)


@cython.final
cdef class _Key:
    cdef bytes id
    cdef str name, domain
    cdef object type
    cdef bint has_default

    cdef object value(self, str text):
        try:
            return BOOLEANS[text.lower()] if self.type is bool else converted(text, self.type)
        except (KeyError, ValueError) as error:
            raise Unusual from error


@cython.final
cdef class _Document:
    cdef Element inside
    cdef Py_ssize_t ignored  # how many elements that mean nothing to networkx are open
    cdef object error  # what a handler raised; all later events are dropped
    cdef bint has_graph, directed
    cdef dict keys, defaults, graph_data, data
    cdef list recent_keys  # by a hash of the id, which saves making an object of it
    cdef _Key key
    cdef list nodes  # id and data of each, in turn
    cdef list edges  # source, target, id and data of each, in turn
    cdef Arena arena
    cdef char* text
    cdef Py_ssize_t length, capacity

    def __init__(self):
        self.keys, self.graph_data, self.nodes, self.edges = {}, {}, [], []
        self.defaults = {"node": {}, "edge": {}}
        self.recent_keys, self.arena = [None] * KEY_SLOTS, Arena()

    cdef int declare_key(self, const char** attributes) except -1:
        cdef const char* id = find_attribute(attributes, "id")
        cdef _Key key = _Key()
        key.name, key.type = attribute(attributes, "yfiles.type"), str
        if key.name is None:
            key.name = attribute(attributes, "attr.name")
            key.type = TYPES.get(attribute(attributes, "attr.type"))
        if id == NULL or key.name is None or key.type is None or <bytes>id in self.keys:
            raise Unusual
        key.id, key.domain = id, attribute(attributes, "for")
        self.key = self.keys[key.id] = key
        return 0

    cdef int start_data(self, const char** attributes) except -1:
        cdef const char* id = find_attribute(attributes, "key")
        cdef uint32_t slot = 0
        cdef Py_ssize_t i = 0
        if id == NULL:
            raise Unusual
        while id[i]:
            slot = (10 * slot + <unsigned char>id[i]) % KEY_SLOTS
            i += 1
        self.key = <_Key>self.recent_keys[slot]
        if self.key is None or strcmp(self.key.id, id) != 0:
            self.key = self.recent_keys[slot] = self.keys.get(<bytes>id)
            if self.key is None:
                raise Unusual
        self.inside = ITEM_DATA if self.inside == ITEM else GRAPH_DATA
        return 0

    cdef int start_item(self, bint edge, const char** attributes) except -1:
        self.inside, self.data = ITEM, {}
        if edge:
            if attribute(attributes, "directed") == ("false" if self.directed else "true"):
                raise Unusual
            self.edges.append(attribute(attributes, "source"))
            self.edges.append(attribute(attributes, "target"))
        elif attribute(attributes, "yfiles.foldertype") == "group":
            raise Unusual
        cdef list items = self.edges if edge else self.nodes
        items.append(attribute(attributes, "id"))
        items.append(self.data)
        return 0

    cdef int start(self, const char* name, const char** attributes) except -1:
        cdef Element inside = self.inside
        cdef const char* tag = ""
        if strncmp(name, NAMESPACE, len(NAMESPACE)) == 0:
            tag = name + len(NAMESPACE)
        self.length = 0
        if self.ignored:
            self.ignored += 1
        elif inside in (ITEM, GRAPH) and strcmp(tag, "data") == 0:
            self.start_data(attributes)
        elif inside == GRAPH and (strcmp(tag, "edge") == 0 or strcmp(tag, "node") == 0):
            self.start_item(tag[0] == c'e', attributes)
        elif inside == DOCUMENT:
            self.inside = ROOT
        elif inside == ROOT and strcmp(tag, "key") == 0 and not self.has_graph:
            self.declare_key(attributes)
            self.inside = KEY
        elif inside == KEY and strcmp(tag, "default") == 0 and not self.key.has_default:
            self.inside, self.key.has_default = DEFAULT, True
        elif inside == ROOT and strcmp(tag, "graph") == 0 and not self.has_graph:
            self.inside, self.has_graph = GRAPH, True
            self.directed = attribute(attributes, "edgedefault") == "directed"
        elif inside in (DEFAULT, GRAPH_DATA, ITEM_DATA) or (
            <bytes>tag in (b"key", b"graph", b"port", b"hyperedge")
        ):
            raise Unusual
        else:
            self.ignored = 1
        return 0

    cdef int end(self) except -1:
        if self.ignored:
            self.ignored -= 1
        elif self.inside == ITEM_DATA:
            self.inside = ITEM
            self.data[self.key.name] = self.value()
        elif self.inside == GRAPH_DATA:
            self.inside = GRAPH
            self.graph_data[self.key.name] = self.value()
        elif self.inside == DEFAULT:
            if self.length == 0:
                raise Unusual
            self.inside = KEY
            self.defaults.setdefault(self.key.domain, {})[self.key.name] = self.value()
        else:
            self.inside = GRAPH if self.inside == ITEM else ROOT
        return 0

    cdef object value(self):
        if self.length == 0:
            return ""
        return self.key.value(PyUnicode_DecodeUTF8(self.text, self.length, NULL))

    cdef int add_text(self, const char* text, Py_ssize_t length) except -1:
        self.text = <char*>with_capacity(
            self.arena, self.text, self.length, &self.capacity, self.length + length, 1
        )
        memcpy(self.text + self.length, text, length)
        self.length += length
        return 0

    cdef int parse(self, read, const char* encoding) except -1:
        cdef PyExpat_CAPI* expat = import_expat()
        cdef bytes chunk
        cdef int64_t steps = 0
        cdef bint valid = True, ended = False
        cdef XML_Parser parser = expat.ParserCreate_MM(encoding, NULL, "}")
        if parser == NULL:
            raise MemoryError
        try:
            expat.SetUserData(parser, <void*>self)
            expat.SetElementHandler(parser, on_start, on_end)
            expat.SetCharacterDataHandler(parser, on_text)
            expat.SetStartDoctypeDeclHandler(parser, on_doctype)
            while valid and not ended and self.error is None:
                chunk = read(CHUNK)
                ended = len(chunk) == 0
                valid = expat.Parse(parser, chunk, <int>len(chunk), ended)
                poll_interrupt(&steps, len(chunk))
        finally:
            expat.ParserFree(parser)
        if self.error is not None:
            raise self.error
        if not (valid and self.has_graph):
            raise Unusual
        return 0


cdef void on_start(void* document, const char* name, const char** attributes) noexcept:
    if (<_Document>document).error is None:
        try:
            (<_Document>document).start(name, attributes)
        except BaseException as error:
            (<_Document>document).error = error


cdef void on_end(void* document, const char* _name) noexcept:
    if (<_Document>document).error is None:
        try:
            (<_Document>document).end()
        except BaseException as error:
            (<_Document>document).error = error


cdef void on_text(void* document, const char* text, int length) noexcept:
    if (<_Document>document).inside in (ITEM_DATA, GRAPH_DATA, DEFAULT):
        try:
            (<_Document>document).add_text(text, length)
        except BaseException as error:
            (<_Document>document).error = error


cdef void on_doctype(
    void* document, const char* _name, const char* _system, const char* _public, int _subset
) noexcept:
    (<_Document>document).error = Unusual


def parse_graphml_stream(read, bint utf8, node_type, edge_key_type, bint multigraph, new_builder):
    """The graph in the bytes that ``read(size)`` gives. `utf8` overrides their encoding.

    ``new_builder(directed, multigraph)`` gives the builder of an empty graph. `Unusual` is raised,
    if at all, before `node_type` or `edge_key_type` is called.
    """
    cdef _Document document = _Document()
    document.parse(read, <const char*>"utf-8" if utf8 else NULL)
    cdef GraphBuilder builder = new_builder(document.directed, True), simple
    cdef list nodes = document.nodes, edges = document.edges
    cdef dict data
    cdef Py_ssize_t i
    for i in range(0, len(nodes), 2):
        node, data = converted(nodes[i], node_type), nodes[i + 1]
        if builder.are_keywords(data):
            builder.add_node(node, data)
        else:
            builder.graph.add_node(node, **data)
    for i in range(0, len(edges), 4):
        u, v = converted(edges[i], node_type), converted(edges[i + 1], node_type)
        key, data = edges[i + 2], edges[i + 3]
        if key:
            try:
                key = converted(key, edge_key_type)
            except ValueError:
                pass
        else:
            key = data.get("key")
        multigraph |= builder.add_edge(u, v, key, data) > 0
    defaults = document.defaults
    builder.graph.graph.update(node_default=defaults["node"], edge_default=defaults["edge"])
    builder.graph.graph.update(document.graph_data)
    if multigraph:
        return builder.graph
    for i in range(0, len(edges), 4):
        if edges[i + 2]:
            edges[i + 3]["id"] = edges[i + 2]
    simple = new_builder(document.directed, False)
    simple.take_from(builder, None)
    return simple.graph
