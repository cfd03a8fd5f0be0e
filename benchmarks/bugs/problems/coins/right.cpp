#include "../../common.h"

int main() {
    int n = integer(), s = integer();
    vector<ll> coins = integers(n), fewest(s + 1, 1e9);
    fewest[0] = 0;
    for (int sum = 1; sum <= s; sum++)
        for (ll coin : coins)
            if (coin <= sum) fewest[sum] = min(fewest[sum], fewest[sum - coin] + 1);
    print(fewest[s] > s ? -1 : fewest[s]);
}
