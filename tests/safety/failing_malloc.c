/* Preloaded into Python by test_memory.py: the `fuse`-th large allocation from now on fails. */
#include <Python.h>
#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <stddef.h>

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);

enum { LARGE = 1200 };
long fuse;

static int fails(size_t size) {
    if (size < LARGE || fuse <= 0 || __sync_sub_and_fetch(&fuse, 1) != 0) return 0;
    errno = ENOMEM;
    return 1;
}

static int lies_in(void *address, const char *library) {
    Dl_info found;
    return dladdr(address, &found) && strstr(found.dli_fname, library);
}

/* NumPy 2.0 does not report that LAPACK got no work buffer. The stated limits leave that out. */
void *malloc(size_t size) {
    int spared = fuse > 0 && size >= LARGE && lies_in(__builtin_return_address(0), "_umath_linalg");
    return !spared && fails(size) ? NULL : __libc_malloc(size);
}
void *calloc(size_t n, size_t size) { return fails(n * size) ? NULL : __libc_calloc(n, size); }
void *realloc(void *old, size_t size) { return fails(size) ? NULL : __libc_realloc(old, size); }

/* NumPy takes the work buffers of its iterators from Python's raw allocator, and may crash if it
   gets none. The promise leaves those out, so they never fail here. The data of arrays still can. */
static void *raw_malloc(void *context, size_t size) {
    void *frames[3];
    for (int i = fuse > 0 && size >= LARGE ? backtrace(frames, 3) : 0; i-- > 0;)
        if (lies_in(frames[i], "_multiarray_umath"))
            return __libc_malloc(size);
    return malloc(size ? size : 1);
}

void spare_numpy_buffers(void) {
    PyMemAllocatorEx allocator;
    void *frame;
    backtrace(&frame, 1); /* The first call loads a library. */
    PyMem_GetAllocator(PYMEM_DOMAIN_RAW, &allocator);
    allocator.malloc = raw_malloc;
    PyMem_SetAllocator(PYMEM_DOMAIN_RAW, &allocator);
}
