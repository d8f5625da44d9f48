/* The expat that Python ships, through the table of functions that pyexpat exports to other
 * extension modules. Python installs pyexpat.h, but not the expat.h whose types it names. */
#ifndef NX_SPATIAL_EXPAT_API_H
#define NX_SPATIAL_EXPAT_API_H

#include <Python.h>
#include <stddef.h>
#include <string.h>

typedef struct XML_ParserStruct *XML_Parser;
typedef char XML_Char, XML_LChar;
typedef unsigned char XML_Bool;
enum XML_Status { XML_STATUS_ERROR, XML_STATUS_OK };
typedef void (*XML_StartElementHandler)(void *, const char *, const char **);
typedef void (*XML_EndElementHandler)(void *, const char *);
typedef void (*XML_CharacterDataHandler)(void *, const char *, int);
typedef void (*XML_StartDoctypeDeclHandler)(void *, const char *, const char *, const char *, int);

/* Only functions that we never call use these. */
enum XML_Error { XML_ERROR_NONE };
typedef size_t XML_Size;
typedef struct XML_Memory_Handling_Suite XML_Memory_Handling_Suite;
typedef struct XML_Encoding XML_Encoding;
typedef void (*XML_CommentHandler)(void), (*XML_DefaultHandler)(void),
    (*XML_StartNamespaceDeclHandler)(void), (*XML_EndNamespaceDeclHandler)(void),
    (*XML_ProcessingInstructionHandler)(void), (*XML_UnknownEncodingHandler)(void);

#include <pyexpat.h>

/* The table, or NULL with an exception set. New functions are only ever added at its end. */
static struct PyExpat_CAPI *import_expat(void) {
    struct PyExpat_CAPI *api = PyCapsule_Import(PyExpat_CAPSULE_NAME, 0);
    if (api && (strcmp(api->magic, PyExpat_CAPI_MAGIC) != 0 ||
                (size_t)api->size < offsetof(struct PyExpat_CAPI, SetEncoding))) {
        PyErr_SetString(PyExc_ImportError, "pyexpat is not the one that this Python declares");
        return NULL;
    }
    return api;
}

#endif
