#include "../../common.h"

__int128 power(ll a, ll b, ll m) {
    if (b == 0) return 1;
    __int128 half = power(a, b / 2, m);
    return half * half * (b % 2 ? a : 1) % m;
}

int main() {
    ll a = integer(), b = integer(), m = integer();
    print(power(a, b, m) % m);
}
