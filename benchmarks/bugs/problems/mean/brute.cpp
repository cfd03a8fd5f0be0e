#include "../../common.h"

int main() {
    int n = integer();
    long double mean = 0;
    for (int i = 1; i <= n; i++) mean += (decimal_number() - mean) / i;
    printf("%.9Lf\n", mean);
}
