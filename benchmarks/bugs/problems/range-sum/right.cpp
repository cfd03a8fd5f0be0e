#include "../../common.h"

int main() {
    int n = integer(), q = integer();
    vector<ll> a = integers(n), tree(n + 1);
    auto add = [&](int at, ll amount) {
        for (; at <= n; at += at & -at) tree[at] += amount;
    };
    auto prefix = [&](int at) {
        ll sum = 0;
        for (; at > 0; at -= at & -at) sum += tree[at];
        return sum;
    };
    for (int i = 1; i <= n; i++) add(i, a[i - 1]);
    while (q--) {
        int type = integer(), l = integer(), r = integer();
        if (type == 1) add(l, r - a[l - 1]), a[l - 1] = r;
        else print(prefix(r) - prefix(l - 1));
    }
}
