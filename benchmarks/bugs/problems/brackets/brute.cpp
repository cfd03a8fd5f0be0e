#include "../../common.h"

#include <string>

char s[1000001];

int main() {
    word(s);
    string rest = s;
    for (size_t at; (at = min(rest.find("()"), rest.find("{}"))) != string::npos;) rest.erase(at, 2);
    print(rest.empty());
}
