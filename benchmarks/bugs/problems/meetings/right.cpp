#include "../../common.h"

int main() {
    vector<pair<int, int>> meetings(integer());
    for (auto& [r, l] : meetings) l = integer(), r = integer();
    sort(meetings.begin(), meetings.end());
    int held = 0, free = -1;
    for (auto [r, l] : meetings)
        if (l >= free) held++, free = r;
    print(held);
}
