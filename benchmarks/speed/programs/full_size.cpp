// A generator as a setter would write it. Its arguments are a shape and a seed.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>
#include <utility>

int main(int, char **argv) {
    const int n = 200000;
    std::mt19937 random(atoi(argv[2]));
    printf("%d\n", n);
    if (!strcmp(argv[1], "tree")) {
        for (int child = 2; child <= n; child++) printf("%d %d\n", int(random() % (child - 1)) + 1, child);
        return 0;
    }
    for (int at = 1; at <= n; at++) printf("%d%c", int(random() % 1000000000) + 1, at < n ? ' ' : '\n');
    for (int query = 0; query < n && !strcmp(argv[1], "ranges"); query++) {
        int left = random() % n + 1, right = random() % n + 1;
        if (left > right) std::swap(left, right);
        printf("%d %d\n", left, right);
    }
}
