#include "../../common.h"

int main() {
    vector<ll> a = integers(integer());
    ll best = a[0];
    for (size_t l = 0; l < a.size(); l++) {
        ll sum = 0;
        for (size_t r = l; r < a.size(); r++) best = max(best, sum += a[r]);
    }
    print(best);
}
