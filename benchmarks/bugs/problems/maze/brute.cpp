#include "../../common.h"

char grid[1002][1003];
int steps[1002][1002];

int main() {
    int h = integer(), w = integer(), answer = 0;
    for (int r = 1; r <= h; r++) word(grid[r] + 1);
    for (int round = 0; round <= h * w; round++)
        for (int r = 1; r <= h; r++)
            for (int c = 1; c <= w; c++) {
                if (grid[r][c] == 'S') steps[r][c] = 1;
                for (int near : {steps[r - 1][c], steps[r + 1][c], steps[r][c - 1], steps[r][c + 1]})
                    if (near && grid[r][c] != '#' && (!steps[r][c] || near + 1 < steps[r][c])) steps[r][c] = near + 1;
                if (grid[r][c] == 'G') answer = steps[r][c];
            }
    print(answer - 1);
}
