// A class, as on TopCoder. Tries each length, and solves for the first number.
#include <numeric>
#include <vector>

class SequenceSums {
public:
    std::vector<int> sequence(int N, int L) {
        for (int length = L; length <= 100; length++) {
            int rest = N - length * (length - 1) / 2;
            if (rest >= 0 && rest % length == 0) {
                std::vector<int> run(length);
                std::iota(run.begin(), run.end(), rest / length);
                return run;
            }
        }
        return {};
    }
};
