// A class, as on TopCoder. From the total of all cells it takes away those that a jump cannot reach:
// three rows, three columns, and the four cells two steps along a diagonal. O(R·C·|word|).
#include <string>
#include <vector>

const long long MODULUS = 1000000007;

// Paths by the cell that they end on. Two empty cells on each side spare the checks for the edge.
struct Paths {
    std::vector<std::vector<long long>> cells;
    std::vector<long long> rows, columns;
    long long total = 0;

    Paths(int R, int C) : cells(R + 4, std::vector<long long>(C + 4)), rows(R + 4), columns(C + 4) {}

    void add(int r, int c, long long count) {
        cells[r][c] = count;
        rows[r] += count;
        columns[c] += count;
        total += count;
    }

    long long reaching(int r, int c) const {
        long long near = 0;
        for (int d : {-2, 2}) near += cells[r + d][c - 2] + cells[r + d][c + 2];
        for (int d = -1; d <= 1; d++) {
            near += rows[r + d] + columns[c + d];
            near -= cells[r + d][c - 1] + cells[r + d][c] + cells[r + d][c + 1];
        }
        return (total - near) % MODULUS;
    }
};

class Unicorn {
public:
    int countWays(int R, int C, int L, int seed, std::string word) {
        Paths paths(R, C);
        bool is_first = true;
        for (char letter : word) {
            Paths next(R, C);
            int x = seed;
            for (int r = 2; r < R + 2; r++) {
                for (int c = 2; c < C + 2; c++) {
                    x = (x * 25173 + 13849) % 65536;
                    if ('A' + x / (65535 / L + 1) == letter) next.add(r, c, is_first ? 1 : paths.reaching(r, c));
                }
            }
            paths = next;
            is_first = false;
        }
        return paths.total % MODULUS;
    }
};
