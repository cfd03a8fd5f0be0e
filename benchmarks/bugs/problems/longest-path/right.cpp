#include "../../common.h"

vector<int> edges[100001];
int memo[100001];

int longest(int from) {
    if (memo[from]) return memo[from];
    for (int to : edges[from]) memo[from] = max(memo[from], longest(to) + 1);
    return memo[from];
}

int main() {
    int n = integer(), best = 0;
    for (int m = integer(); m > 0; m--) {
        int u = integer();
        edges[u].push_back(integer());
    }
    for (int start = n; start >= 1; start--) best = max(best, longest(start));
    print(best);
}
