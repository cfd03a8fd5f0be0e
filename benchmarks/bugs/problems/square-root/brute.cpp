#include "../../common.h"

int main() {
    ll n = integer(), root = 0;
    for (ll bit = 1 << 30; bit > 0; bit /= 2)
        if ((root + bit) * (root + bit) <= n) root += bit;
    print(root);
}
