#include "../../common.h"

#include <queue>

const ll FAR = 1e18;

int main() {
    int n = integer();
    vector<vector<pair<int, int>>> edges(n + 1);
    for (int m = integer(); m > 0; m--) {
        int u = integer(), v = integer(), w = integer();
        edges[u].push_back({v, w});
        edges[v].push_back({u, w});
    }
    vector<ll> d(n + 1, FAR);
    priority_queue<pair<ll, int>> open;
    for (open.push({d[1] = 0, 1}); !open.empty();) {
        auto [negated, from] = open.top();
        open.pop();
        if (-negated > d[from]) continue;
        for (auto [to, w] : edges[from])
            if (d[from] + w < d[to]) open.push({-(d[to] = d[from] + w), to});
    }
    print(d[n] == FAR ? -1 : d[n]);
}
