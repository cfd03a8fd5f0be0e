/* Reads N and prints N nine-digit numbers, ten bytes a line, as fast as a contestant's code would. */
#include <stdio.h>

int main(void) {
    static char block[1 << 16];
    long count, used = 0;
    unsigned state = 1;
    if (scanf("%ld", &count) != 1) return 1;
    while (count--) {
        state = state * 1664525u + 1013904223u;
        unsigned value = 100000000 + state % 900000000;
        for (int digit = 8; digit >= 0; digit--, value /= 10) block[used + digit] = '0' + value % 10;
        block[used + 9] = '\n';
        used += 10;
        if (used + 10 > (long)sizeof block || !count) {
            fwrite(block, 1, used, stdout);
            used = 0;
        }
    }
}
