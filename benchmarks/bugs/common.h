// Reading and printing for the benchmark's programs.
#include <algorithm>
#include <cstdio>
#include <vector>

using namespace std;
using ll = long long;

inline ll integer() {
    ll value = 0;
    return scanf("%lld", &value) == 1 ? value : 0;
}

inline double decimal_number() {
    double value = 0;
    return scanf("%lf", &value) == 1 ? value : 0;
}

inline void word(char* into) {
    if (scanf("%s", into) != 1) *into = 0;
}

inline vector<ll> integers(size_t count) {
    vector<ll> values(count);
    for (ll& value : values) value = integer();
    return values;
}

inline void print(ll value) { printf("%lld\n", value); }
