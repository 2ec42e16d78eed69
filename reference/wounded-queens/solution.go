// Solution counts placements of wounded queens by a depth-first search, one row
// at a time. A set of columns is a bit mask.
package main

import (
	"fmt"
	"log"
)

func main() {
	var n int
	if _, err := fmt.Scan(&n); err != nil {
		log.Fatal(err)
	}
	fmt.Println(placements(1<<n-1, 0, 0))
}

// placements counts the ways to fill the remaining rows, given the free columns
// and the queens of the two rows above. No earlier queen reaches this row along
// a diagonal.
func placements(free, above, twoAbove uint) int {
	if free == 0 {
		return 1
	}
	attacked := above<<1 | above>>1 | twoAbove<<2 | twoAbove>>2
	count := 0
	for safe := free &^ attacked; safe != 0; safe &= safe - 1 {
		queen := safe & -safe
		count += placements(free&^queen, queen, above)
	}
	return count
}
