#include "../../common.h"

int a[200005];

int main() {
    int n = integer();
    for (int i = 0; i < n; i++) a[i] = integer();
    ll best = a[0], run = 0;
    for (int i = 0; i < n; i++) {
        run = (run > 0 ? run : 0) + a[i];
        if (run > best) best = run;
    }
    print(best);
}
