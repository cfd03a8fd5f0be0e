#include "../../common.h"

int main() {
    vector<ll> parent = integers(integer() - 1);
    ll sum = 0;
    for (size_t start = 2; start < parent.size() + 2; start++)
        for (int at = start; at != 1; at = parent[at - 2]) sum++;
    print(sum);
}
