#include "../../common.h"

int main() {
    vector<ll> parent = integers(integer() - 1), depth(parent.size() + 2);
    ll sum = 0;
    for (size_t i = 0; i < parent.size(); i++) sum += depth[i + 2] = depth[parent[i]] + 1;
    print(sum);
}
