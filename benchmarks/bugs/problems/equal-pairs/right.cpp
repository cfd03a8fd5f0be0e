#include "../../common.h"

ll seen[1000001];

int main() {
    for (int t = integer(); t > 0; t--) {
        vector<ll> a = integers(integer());
        ll pairs = 0;
        for (ll x : a) pairs += seen[x]++;
        for (ll x : a) seen[x] = 0;
        print(pairs);
    }
}
