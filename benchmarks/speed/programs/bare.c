/* bare PROGRAM FOLDER COUNT: the least that running a program on FOLDER/1.in onwards can cost.
   It limits, measures and compares nothing. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    dup2(open("/dev/null", O_WRONLY), 1);
    for (int test = 1, count = atoi(argv[3]); test <= count; test++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%d.in", argv[2], test);
        close(0);
        if (open(path, O_RDONLY) != 0) return 1;
        if (vfork() == 0) {
            execve(argv[1], (char *[]){argv[1], NULL}, (char *[]){NULL});
            _exit(127);
        }
        int status;
        if (wait(&status) < 0 || status != 0) return 1;
    }
}
