#include "../../common.h"

int main() {
    int n = integer();
    vector<ll> e = integers(3 * (n - 1));
    ll best = 0;
    for (int start = 1; start <= n; start++) {
        vector<ll> d(n + 1, -1);
        d[start] = 0;
        for (int round = 0; round < n; round++)
            for (size_t i = 0; i < e.size(); i += 3)
                for (int side : {0, 1})
                    if (d[e[i + side]] >= 0 && d[e[i + 1 - side]] < 0) d[e[i + 1 - side]] = d[e[i + side]] + e[i + 2];
        best = max(best, *max_element(d.begin(), d.end()));
    }
    print(best);
}
