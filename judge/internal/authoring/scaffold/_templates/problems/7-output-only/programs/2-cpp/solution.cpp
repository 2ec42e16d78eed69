// The reference solution.
#include <iostream>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<int> fewest(n + 1), last(n + 1);
    for (int total = 1; total <= n; total++) {
        fewest[total] = total + 1;
        for (int root = 1; root * root <= total; root++) {
            if (fewest[total - root * root] + 1 < fewest[total]) {
                fewest[total] = fewest[total - root * root] + 1;
                last[total] = root;
            }
        }
    }
    for (; n > 0; n -= last[n] * last[n]) std::cout << last[n] << '\n';
}
