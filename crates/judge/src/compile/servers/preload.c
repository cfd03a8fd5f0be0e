/* The server of a dynamically linked program, given to it as LD_PRELOAD. It forks when the shared
   libraries are ready, and before the program's own constructors. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#define call syscall
#define fork_process fork
#include "fork_loop.h"

static pthread_t main_thread;
static void *main_stack;
static size_t main_stack_size;

/* Rust's runtime asks for the main thread's stack at each start, and the C library then reads all of
   /proc/self/maps. A fork has the stack of its server, so the first answer is given again. */
int pthread_getattr_np(pthread_t thread, pthread_attr_t *attributes) {
    if (main_stack && pthread_equal(thread, main_thread)) {
        pthread_attr_init(attributes);
        pthread_attr_setguardsize(attributes, 0);
        return pthread_attr_setstack(attributes, main_stack, main_stack_size);
    }
    int (*ask)(pthread_t, pthread_attr_t *) = dlsym(RTLD_NEXT, "pthread_getattr_np");
    return ask(thread, attributes);
}

__attribute__((constructor)) static void start(void) {
    unsetenv("LD_PRELOAD");
    pthread_attr_t attributes;
    main_thread = pthread_self();
    if (pthread_getattr_np(main_thread, &attributes) == 0) {
        pthread_attr_getstack(&attributes, &main_stack, &main_stack_size);
        pthread_attr_destroy(&attributes);
    }
    serve();
}
