/* The loop of a native server; unix/service.rs in judge-sandbox has the protocol. The file that includes
   this one defines `call`, a system call that gives a negative number on failure, and `fork_process`. */
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

enum { ORDERS = 3, REPORTS = 4, LIFELINE = 6 };

struct report {
    long long status, cpu_microseconds, memory_kib, is_spent;
};

static void give_up(void) { call(SYS_exit_group, 1, 0, 0, 0, 0, 0); }

static void send_report(struct report *report) {
    if (call(SYS_write, REPORTS, (long)report, sizeof *report, 0, 0, 0) < 0) give_up();
}

static long long microseconds(struct timeval time) { return time.tv_sec * 1000000LL + time.tv_usec; }

/* Returns once for each order, in a new process. */
static void serve(void) {
    struct report report = {0, 0, 0, 0};
    for (;;) {
        char order;
        send_report(&report);
        if (call(SYS_read, ORDERS, (long)&order, 1, 0, 0, 0) != 1) give_up();
        long child = fork_process();
        if (child == 0) break;
        int status;
        struct rusage usage;
        if (child < 0 || call(SYS_wait4, child, (long)&status, 0, (long)&usage, 0, 0) < 0) give_up();
        report.status = status;
        report.cpu_microseconds = microseconds(usage.ru_utime) + microseconds(usage.ru_stime);
        report.memory_kib = usage.ru_maxrss;
        /* Whatever the run has left behind is now a child of this process. */
        report.is_spent = call(SYS_wait4, -1, 0, WNOHANG, 0, 0, 0) >= 0;
    }
    call(SYS_close, ORDERS, 0, 0, 0, 0, 0);
    call(SYS_close, REPORTS, 0, 0, 0, 0, 0);
    call(SYS_close, LIFELINE, 0, 0, 0, 0, 0);
}
