/* Threads of the operating system that can be joined. Those of Python's C API cannot. */
#include <stddef.h>

#define NATIVE_STACK_BYTES ((size_t)8 << 20)

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>
typedef HANDLE native_handle;
#else
#include <pthread.h>
typedef pthread_t native_handle;
#endif

typedef struct {
    native_handle handle;
    void (*run)(void *);
    void *argument;
} NativeThread;

#ifdef _WIN32

static unsigned __stdcall native_main(void *thread) {
    ((NativeThread *)thread)->run(((NativeThread *)thread)->argument);
    return 0;
}

static int native_start(NativeThread *thread) {
    thread->handle = (HANDLE)_beginthreadex(NULL, (unsigned)NATIVE_STACK_BYTES, native_main, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle != NULL;
}

static void native_detach(NativeThread *thread) { CloseHandle(thread->handle); }

static void native_join(NativeThread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

#else

static void *native_main(void *thread) {
    ((NativeThread *)thread)->run(((NativeThread *)thread)->argument);
    return NULL;
}

static int native_start(NativeThread *thread) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return 0;
    int started = pthread_attr_setstacksize(&attributes, NATIVE_STACK_BYTES) == 0 &&
                  pthread_create(&thread->handle, &attributes, native_main, thread) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

static void native_detach(NativeThread *thread) { pthread_detach(thread->handle); }

static void native_join(NativeThread *thread) { pthread_join(thread->handle, NULL); }

#endif
