// Counts the distinct numbers in the input, with the usual header and a few of its containers.
#include <bits/stdc++.h>
using namespace std;

int main() {
    vector<long long> values;
    for (long long value; cin >> value;) values.push_back(value);
    sort(values.begin(), values.end());
    cout << unique(values.begin(), values.end()) - values.begin() << "\n";
}
