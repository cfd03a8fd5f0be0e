#include "../../common.h"

int main() {
    vector<ll> sums, differences;
    for (int n = integer(); n > 0; n--) {
        ll x = integer(), y = integer();
        sums.push_back(x + y);
        differences.push_back(x - y);
    }
    auto spread = [](const vector<ll>& values) {
        ll low = 4e18, high = -4e18;
        for (ll value : values) low = min(low, value), high = max(high, value);
        return high - low;
    };
    print(max(spread(sums), spread(differences)));
}
