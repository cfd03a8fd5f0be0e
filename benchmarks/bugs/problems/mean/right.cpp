#include "../../common.h"

int main() {
    int n = integer();
    double sum = 0;
    for (int i = 0; i < n; i++) sum += decimal_number();
    printf("%.9f\n", (double)sum / n);
}
