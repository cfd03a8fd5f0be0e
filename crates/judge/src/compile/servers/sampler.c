/* Linked into a program, this writes its stack to a file at each tick of CPU time: the address of each
   frame as a 64-bit word, the innermost first, and then a zero. judging/hints/stacks.rs reads that. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

enum { MOST_FRAMES = 96 };

struct stack {
    int depth;
    uint64_t frames[MOST_FRAMES + 1];
};

static int file;
static uintptr_t load_offset;
static __thread struct stack stack;
static __thread sigjmp_buf *volatile way_out;

/* Some of the C library's assembly describes its frames wrongly, and the unwinder then reads a wild
   address. Any other fault is the program's own, and happens again with no handler. */
static void recover(int number) {
    if (way_out) siglongjmp(*way_out, 1);
    signal(number, SIG_DFL);
}

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *data) {
    struct stack *stack = data;
    int was_interrupted = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &was_interrupted);
    /* The handler's own frames come first. A caller's address is that after its call. */
    if (address && (was_interrupted || stack->depth))
        stack->frames[stack->depth++] = address - !was_interrupted - load_offset;
    return stack->depth < MOST_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void take_sample(int signal) {
    volatile int error = errno;
    sigjmp_buf start;
    stack.depth = 0;
    if (!sigsetjmp(start, 1)) {
        way_out = &start;
        _Unwind_Backtrace(add_frame, &stack);
    }
    way_out = 0;
    stack.frames[stack.depth] = 0;
    if (signal && write(file, stack.frames, (stack.depth + 1) * sizeof *stack.frames) < 0) file = -1;
    errno = error;
}

static int note_offset(struct dl_phdr_info *program, size_t size, void *data) {
    (void)size, (void)data;
    load_offset = program->dlpi_addr;
    return 1;
}

__attribute__((constructor)) static void start_sampling(void) {
    file = open("judge-profile", O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0644);
    dl_iterate_phdr(note_offset, 0);
    /* The unwinder allocates memory the first time, which a signal handler must not do. */
    take_sample(0);
    struct sigaction action = {.sa_handler = take_sample, .sa_flags = SA_RESTART};
    struct itimerval tick = {{0, 1000}, {0, 1000}};
    signal(SIGSEGV, recover);
    sigaction(SIGPROF, &action, 0);
    setitimer(ITIMER_PROF, &tick, 0);
}
