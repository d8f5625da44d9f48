/* All that the kernels know of CPython's private layouts, each with a public equivalent.

   The layouts are those of CPython 3.11 to 3.13 with a GIL. On any other interpreter, or with the
   CMake option NX_SPATIAL_PRIVATE_LAYOUTS off, the public functions are called instead.
   cpython_layouts.pyx compares the two when the package is imported. */
#pragma once
#include <Python.h>
#include <stdint.h>

#if !defined(NX_SPATIAL_PUBLIC_API_ONLY) && PY_VERSION_HEX < 0x030E0000 && !defined(Py_GIL_DISABLED)
#define PRIVATE_LAYOUTS 1
#else
#define PRIVATE_LAYOUTS 0
#endif

/* The state of a random.Random, as in Modules/_randommodule.c. */
typedef struct {
    int used;
    uint32_t words[624];
} Twister;

#if PRIVATE_LAYOUTS

/* The head of a dict's table, as in internal/pycore_dict.h. After it come the hash index and the
   entries. An entry is a hash (unless all keys are strings), a key and a value. */
typedef struct {
    Py_ssize_t references;
    uint8_t log2_size, log2_index_bytes, only_strings;
    uint32_t version;
    Py_ssize_t usable, entries;
} DictHead;

#define keys_table(dict) ((const char *)((PyDictObject *)(dict))->ma_keys)
#define presized_dict(size) _PyDict_NewPresized(size)
#define stored_hash(text) (((PyASCIIObject *)(text))->hash)
#define twister_of(generator) ((Twister *)((PyObject *)(generator) + 1))

/* A call of PyDict_Next would cost more than all else that a search does with an arc. */
static inline int next_item(PyObject *dict, Py_ssize_t *position, PyObject **key, PyObject **value,
                            Py_hash_t *hash) {
    *hash = -1;
    if (((PyDictObject *)dict)->ma_values != NULL)
        return PyDict_Next(dict, position, key, value);
    const DictHead *head = (const DictHead *)keys_table(dict);
    while (*position < head->entries) {
        const char *entries = (const char *)(head + 1) + ((size_t)1 << head->log2_index_bytes);
        PyObject *const *end = (PyObject **)entries + (head->only_strings ? 2 : 3) * ++*position;
        if (end[-1] != NULL) {
            *key = end[-2];
            *value = end[-1];
            if (!head->only_strings)
                *hash = ((const Py_hash_t *)end)[-3];
            return 1;
        }
    }
    return 0;
}

#if PY_VERSION_HEX >= 0x030C0000
#define is_small_int(o) (PyLong_CheckExact(o) && PyUnstable_Long_IsCompact((PyLongObject *)(o)))
#define small_int(o) PyUnstable_Long_CompactValue((PyLongObject *)(o))
/* The number of digits, or a larger number for a negative int. */
#define digit_count(o) \
    (((PyLongObject *)(o))->long_value.lv_tag >> 3 | (((PyLongObject *)(o))->long_value.lv_tag & 2) << 2)
#else
#define is_small_int(o) (PyLong_CheckExact(o) && (size_t)(Py_SIZE(o) + 1) < 3)
#define small_int(o) (Py_SIZE(o) * (Py_ssize_t)((PyLongObject *)(o))->ob_digit[0])
#define digit_count(o) ((size_t)Py_SIZE(o))
#endif
#define is_int_equal_to_hash(o) (PyLong_CheckExact(o) && digit_count(o) <= sizeof(Py_hash_t) / 4)

#else

#define keys_table(dict) ((const char *)(dict))
#define presized_dict(size) PyDict_New()
#define stored_hash(text) PyObject_Hash(text)
#define twister_of(generator) ((Twister *)NULL)

static inline int next_item(PyObject *dict, Py_ssize_t *position, PyObject **key, PyObject **value,
                            Py_hash_t *hash) {
    *hash = -1;
    return PyDict_Next(dict, position, key, value);
}

static inline int is_int_between(PyObject *value, long long low, long long high) {
    int overflow = 0;
    if (!PyLong_CheckExact(value))
        return 0;
    long long number = PyLong_AsLongLongAndOverflow(value, &overflow);
    return !overflow && low < number && number < high;
}

#define is_small_int(o) is_int_between(o, -(1LL << 30), 1LL << 30)
#define small_int(o) PyLong_AsSsize_t(o)
#define is_int_equal_to_hash(o) is_int_between(o, -1, 1LL << (30 * (sizeof(Py_hash_t) / 4)))

#endif
