#include "../../common.h"

char s[1000001];

int main() {
    word(s);
    vector<char> open;
    bool good = true;
    for (char* c = s; *c && good; c++) {
        if (*c == '(' || *c == '{') open.push_back(*c == '(' ? ')' : '}');
        else if (open.empty() || open.back() != *c) good = false;
        else open.pop_back();
    }
    print(good && open.empty());
}
