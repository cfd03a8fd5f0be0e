#include "../../common.h"

int main() {
    vector<ll> a = integers(integer()), ending(a.size(), 1);
    for (size_t i = 0; i < a.size(); i++)
        for (size_t j = 0; j < i; j++)
            if (a[j] < a[i]) ending[i] = max(ending[i], ending[j] + 1);
    print(*max_element(ending.begin(), ending.end()));
}
