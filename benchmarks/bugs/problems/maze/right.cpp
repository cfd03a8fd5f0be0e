#include "../../common.h"

char grid[1000001];

int main() {
    int h = integer(), w = integer();
    for (int r = 0; r < h; r++) word(grid + r * w);
    vector<int> steps(h * w, -1), open = {int(find(grid, grid + h * w, 'S') - grid)};
    steps[open[0]] = 0;
    for (size_t i = 0; i < open.size(); i++) {
        int at = open[i];
        for (int to : {at - w, at + w, at % w > 0 ? at - 1 : -1, at % w < w - 1 ? at + 1 : -1})
            if (to >= 0 && to < h * w && grid[to] != '#' && steps[to] < 0) {
                steps[to] = steps[at] + 1;
                open.push_back(to);
            }
    }
    print(steps[find(grid, grid + h * w, 'G') - grid]);
}
