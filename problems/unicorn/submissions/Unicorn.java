/**
 * A class, as on TopCoder. From the total of all cells it takes away those that a jump cannot reach:
 * three rows, three columns, and the four cells two steps along a diagonal. O(R·C·|word|).
 */
public class Unicorn {
    static final long MODULUS = 1_000_000_007;

    public int countWays(int R, int C, int L, int seed, String word) {
        char[][] board = new char[R][C];
        int x = seed;
        for (char[] row : board) {
            for (int c = 0; c < C; c++) {
                x = (x * 25173 + 13849) % 65536;
                row[c] = (char) ('A' + x / (65535 / L + 1));
            }
        }
        // Two empty cells on each side spare the checks for the edge.
        long[][] paths = new long[R + 4][C + 4], next = new long[R + 4][C + 4];
        long[] rows = new long[R + 4], columns = new long[C + 4];
        long total = 0;
        for (int i = 0; i < word.length(); i++) {
            long[] nextRows = new long[R + 4], nextColumns = new long[C + 4];
            long nextTotal = 0;
            for (int r = 2; r < R + 2; r++) {
                for (int c = 2; c < C + 2; c++) {
                    long count = 0;
                    if (board[r - 2][c - 2] == word.charAt(i)) {
                        count = i == 0 ? 1 : (total - unreachable(paths, rows, columns, r, c)) % MODULUS;
                    }
                    next[r][c] = count;
                    nextRows[r] += count;
                    nextColumns[c] += count;
                    nextTotal += count;
                }
            }
            long[][] spare = paths;
            paths = next;
            next = spare;
            rows = nextRows;
            columns = nextColumns;
            total = nextTotal;
        }
        return (int) (total % MODULUS);
    }

    static long unreachable(long[][] paths, long[] rows, long[] columns, int r, int c) {
        long sum = paths[r - 2][c - 2] + paths[r - 2][c + 2] + paths[r + 2][c - 2] + paths[r + 2][c + 2];
        for (int d = -1; d <= 1; d++) {
            sum += rows[r + d] + columns[c + d];
            sum -= paths[r + d][c - 1] + paths[r + d][c] + paths[r + d][c + 1];
        }
        return sum;
    }
}
