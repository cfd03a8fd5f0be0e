#include "../../common.h"

int main() {
    ll a = integer(), b = integer(), m = integer(), result = 1 % m;
    for (a %= m; b > 0; b /= 2, a = a * a % m)
        if (b % 2) result = result * a % m;
    print(result);
}
