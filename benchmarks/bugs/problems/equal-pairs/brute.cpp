#include "../../common.h"

int main() {
    for (int t = integer(); t > 0; t--) {
        vector<ll> a = integers(integer());
        ll pairs = 0;
        for (size_t i = 0; i < a.size(); i++) pairs += count(a.begin(), a.begin() + i, a[i]);
        print(pairs);
    }
}
