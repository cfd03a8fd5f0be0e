#include "../../common.h"

vector<pair<int, int>> edges[200001];

pair<ll, int> farthest(int from, int parent) {
    pair<ll, int> best = {0, from};
    for (auto [to, w] : edges[from]) {
        if (to == parent) continue;
        auto [distance, end] = farthest(to, from);
        best = max(best, {distance + w, end});
    }
    return best;
}

int main() {
    for (int n = integer(); n > 1; n--) {
        int u = integer(), v = integer(), w = integer();
        edges[u].push_back({v, w});
        edges[v].push_back({u, w});
    }
    print(farthest(farthest(1, 0).second, 0).first);
}
