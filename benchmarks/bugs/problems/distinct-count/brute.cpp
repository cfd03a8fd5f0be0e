#include "../../common.h"

#include <set>

int main() {
    vector<ll> a = integers(integer());
    print(set<ll>(a.begin(), a.end()).size());
}
