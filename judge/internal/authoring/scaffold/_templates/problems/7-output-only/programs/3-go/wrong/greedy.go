// Always takes the largest square that fits, which may leave a rest that needs many.
package main

import (
	"fmt"
	"math"
)

func main() {
	var rest int
	fmt.Scan(&rest)
	for rest > 0 {
		root := int(math.Sqrt(float64(rest)))
		fmt.Println(root)
		rest -= root * root
	}
}
