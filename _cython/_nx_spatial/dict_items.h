/* PyDict_Next, inlined, which also gives the hash that the dict has stored for the key.

   The call costs more than all else that a search does with an arc. The layout below is CPython's
   own (internal/pycore_dict.h), so it is used only for the versions that it was checked against. */
#pragma once
#include <Python.h>
#include <stdint.h>

#if PY_VERSION_HEX < 0x030E0000 && !defined(Py_GIL_DISABLED)
#define DICT_LAYOUT_IS_KNOWN
typedef struct {
    Py_ssize_t references;
    uint8_t log2_size, log2_index_bytes, only_strings;
    uint32_t version;
    Py_ssize_t usable, entries;
} DictHead; /* Then come the index, and entries of hash (unless only_strings), key and value. */

static inline PyObject **after_entries(const DictHead *head, Py_ssize_t count) {
    const char *entries = (const char *)(head + 1) + ((size_t)1 << head->log2_index_bytes);
    return (PyObject **)entries + (head->only_strings ? 2 : 3) * count;
}
#endif

#define keys_of(dict) ((const char *)((PyDictObject *)(dict))->ma_keys)

/* `hash` becomes -1 where the dict does not tell it. */
static inline int next_item(PyObject *dict, Py_ssize_t *at, PyObject **key, PyObject **value,
                            Py_hash_t *hash) {
    *hash = -1;
#ifdef DICT_LAYOUT_IS_KNOWN
    if (((PyDictObject *)dict)->ma_values == NULL) {
        const DictHead *head = (const DictHead *)keys_of(dict);
        while (*at < head->entries) {
            PyObject *const *end = after_entries(head, ++*at);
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
#endif
    return PyDict_Next(dict, at, key, value);
}

/* Gives another value to the key that `next_item` has just found, in a dict that only the caller
   has seen. The collector must be tracking the dict, or the value must hold no references. */
static inline int replace_value(PyObject *dict, Py_ssize_t at, PyObject *key, PyObject *value) {
#ifdef DICT_LAYOUT_IS_KNOWN
    if (((PyDictObject *)dict)->ma_values == NULL) {
        PyObject **slot = after_entries((const DictHead *)keys_of(dict), at) - 1;
        Py_SETREF(*slot, Py_NewRef(value));
        return 0;
    }
#endif
    return PyDict_SetItem(dict, key, value);
}
