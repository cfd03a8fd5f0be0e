#include "../../common.h"

int main() {
    int n = integer(), q = integer();
    vector<ll> a = integers(n);
    while (q--) {
        ll type = integer(), l = integer(), r = integer(), sum = 0;
        if (type == 1) a[l - 1] = r;
        else {
            for (int i = l; i <= r; i++) sum += a[i - 1];
            print(sum);
        }
    }
}
