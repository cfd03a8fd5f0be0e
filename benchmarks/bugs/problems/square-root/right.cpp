#include "../../common.h"

#include <cmath>

int main() {
    ll n = integer(), root = sqrt((double)n);
    while (root * root > n) root--;
    while ((root + 1) * (root + 1) <= n) root++;
    print(root);
}
