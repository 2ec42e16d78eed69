// The reference solution.
package main

import "fmt"

func main() {
	var n int
	fmt.Scan(&n)
	fewest := make([]int, n+1)
	last := make([]int, n+1)
	for total := 1; total <= n; total++ {
		fewest[total] = total + 1
		for root := 1; root*root <= total; root++ {
			if count := fewest[total-root*root] + 1; count < fewest[total] {
				fewest[total] = count
				last[total] = root
			}
		}
	}
	for ; n > 0; n -= last[n] * last[n] {
		fmt.Println(last[n])
	}
}
