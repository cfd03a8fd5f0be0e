#include "../../common.h"

int main() {
    vector<ll> p = integers(integer()), seen(p.size());
    int best = 0;
    for (size_t start = 0; start < p.size(); start++) {
        int length = 0;
        for (int at = start; !seen[at]; at = p[at] - 1) seen[at] = 1, length++;
        best = max(best, length);
    }
    print(best);
}
