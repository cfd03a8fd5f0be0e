/* sample SEED: a small random array, for stress testing. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    srand(argc > 1 ? (unsigned)strtoull(argv[1], NULL, 10) : 1);
    int count = 1 + rand() % 10;
    printf("%d\n", count);
    while (count--) printf("%d%c", rand() % 1000000000, count ? ' ' : '\n');
}
