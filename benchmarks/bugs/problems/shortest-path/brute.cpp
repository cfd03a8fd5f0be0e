#include "../../common.h"

int main() {
    int n = integer();
    vector<ll> e = integers(3 * integer()), d(n + 1, 1e18);
    d[1] = 0;
    for (int round = 0; round < n; round++)
        for (size_t i = 0; i < e.size(); i += 3)
            for (int side : {0, 1}) d[e[i + side]] = min(d[e[i + side]], d[e[i + 1 - side]] + e[i + 2]);
    print(d[n] == (ll)1e18 ? -1 : d[n]);
}
