#include "../../common.h"

int main() {
    int n = integer();
    vector<ll> e = integers(2 * integer()), length(n + 1);
    for (int round = 0; round < n; round++)
        for (size_t i = 0; i < e.size(); i += 2) length[e[i + 1]] = max(length[e[i + 1]], length[e[i]] + 1);
    print(*max_element(length.begin(), length.end()));
}
