#include "../../common.h"

#include <cstdlib>

int main() {
    vector<ll> p = integers(2 * integer());
    ll best = 0;
    for (size_t i = 0; i < p.size(); i += 2)
        for (size_t j = 0; j < i; j += 2) best = max(best, llabs(p[i] - p[j]) + llabs(p[i + 1] - p[j + 1]));
    print(best);
}
