#include "../../common.h"

ll fewest(const vector<ll>& coins, size_t i, ll left) {
    if (i == coins.size()) return left == 0 ? 0 : 1e9;
    ll best = 1e9;
    for (ll k = 0; k * coins[i] <= left; k++) best = min(best, k + fewest(coins, i + 1, left - k * coins[i]));
    return best;
}

int main() {
    int n = integer(), s = integer();
    ll best = fewest(integers(n), 0, s);
    print(best > s ? -1 : best);
}
