// Solution decides whether a tic-tac-toe board can arise by counting marks: the
// players alternate, and whoever has a line must have moved last.
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"strings"
)

// lines lists the cells of each row, column and diagonal. A board is its nine
// cells in reading order.
var lines = [][3]int{
	{0, 1, 2}, {3, 4, 5}, {6, 7, 8},
	{0, 3, 6}, {1, 4, 7}, {2, 5, 8},
	{0, 4, 8}, {2, 4, 6},
}

func main() {
	in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	var boards int
	if _, err := fmt.Fscan(in, &boards); err != nil {
		log.Fatal(err)
	}
	for range boards {
		var top, middle, bottom string
		if _, err := fmt.Fscan(in, &top, &middle, &bottom); err != nil {
			log.Fatal(err)
		}
		if isValid(top + middle + bottom) {
			fmt.Fprintln(out, "VALID")
		} else {
			fmt.Fprintln(out, "INVALID")
		}
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}

// isValid needs no rule for two lines of one player: with at most five marks
// they share a cell, which can have been the last move.
func isValid(board string) bool {
	switch strings.Count(board, "X") - strings.Count(board, "O") {
	case 0: // It is X's turn, so X cannot have won.
		return !hasLine(board, 'X')
	case 1:
		return !hasLine(board, 'O')
	}
	return false
}

func hasLine(board string, mark byte) bool {
	for _, line := range lines {
		if board[line[0]] == mark && board[line[1]] == mark && board[line[2]] == mark {
			return true
		}
	}
	return false
}
