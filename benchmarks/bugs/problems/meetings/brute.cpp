#include "../../common.h"

ll most(const vector<ll>& ends, ll free) {
    ll best = 0;
    for (size_t i = 0; i < ends.size(); i += 2)
        if (ends[i] >= free) best = max(best, 1 + most(ends, ends[i + 1]));
    return best;
}

int main() { print(most(integers(2 * integer()), 0)); }
