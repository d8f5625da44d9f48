/* Preloaded into Python by test_memory.py: the `fuse`-th large allocation from now on fails. */
#include <errno.h>
#include <stddef.h>

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);

long fuse;

static int fails(size_t size) {
    if (size < 1200 || fuse <= 0 || __sync_sub_and_fetch(&fuse, 1) != 0) return 0;
    errno = ENOMEM;
    return 1;
}

void *malloc(size_t size) { return fails(size) ? NULL : __libc_malloc(size); }
void *calloc(size_t n, size_t size) { return fails(n * size) ? NULL : __libc_calloc(n, size); }
void *realloc(void *old, size_t size) { return fails(size) ? NULL : __libc_realloc(old, size); }
