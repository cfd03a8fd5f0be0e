#include "../../common.h"

int main() {
    vector<ll> tails;
    for (ll x : integers(integer())) {
        auto at = lower_bound(tails.begin(), tails.end(), x);
        if (at == tails.end()) tails.push_back(x);
        else *at = x;
    }
    print(tails.size());
}
