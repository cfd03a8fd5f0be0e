#include "../../common.h"

int main() {
    vector<ll> p = integers(integer());
    int best = 0;
    for (int start = 1; start <= (int)p.size(); start++) {
        int length = 1;
        for (int at = p[start - 1]; at != start; at = p[at - 1]) length++;
        best = max(best, length);
    }
    print(best);
}
