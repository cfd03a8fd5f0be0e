#include "../../common.h"

void quicksort(ll* begin, ll* end) {
    if (end - begin < 2) return;
    ll pivot = begin[(unsigned long long)(begin[0] * 31ull + (end - begin) * 0x9e3779b97f4a7c15ull) % (end - begin)];
    ll* equal = partition(begin, end, [&](ll x) { return x < pivot; });
    ll* greater = partition(equal, end, [&](ll x) { return x == pivot; });
    quicksort(begin, equal);
    quicksort(greater, end);
}

int main() {
    vector<ll> a = integers(integer());
    quicksort(a.data(), a.data() + a.size());
    print(unique(a.begin(), a.end()) - a.begin());
}
