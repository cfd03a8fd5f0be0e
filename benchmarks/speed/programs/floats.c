/* Reads N and a number of decimals, and prints N floats with that many. */
#include <stdio.h>

int main(void) {
    int count, decimals;
    if (scanf("%d %d", &count, &decimals) != 2) return 1;
    for (int i = 1; i <= count; i++) printf("%.*f\n", decimals, i / 7000.0);
}
