// Solution referees a game of tic-tac-toe from a list of attempted moves.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"log"
	"os"
)

const (
	empty      = '.'
	unfinished = "Unfinished"
)

// lines lists the cells of each row, column and diagonal.
var lines = [][3]int{
	{0, 1, 2}, {3, 4, 5}, {6, 7, 8},
	{0, 3, 6}, {1, 4, 7}, {2, 5, 8},
	{0, 4, 8}, {2, 4, 6},
}

type game struct {
	cells           []byte // in reading order
	player, waiting byte
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var attempts int
	if _, err := fmt.Fscan(in, &attempts); err != nil {
		log.Fatal(err)
	}
	g := game{cells: bytes.Repeat([]byte{empty}, 9), player: 'X', waiting: 'O'}
	for range attempts {
		var row, column int
		if _, err := fmt.Fscan(in, &row, &column); err != nil {
			log.Fatal(err)
		}
		g.attempt(row, column)
	}
	fmt.Printf("%s\n%s\n%s\n%s\n", g.cells[:3], g.cells[3:6], g.cells[6:], g.result())
}

// attempt makes a move if the rules allow it, and otherwise changes nothing.
func (g *game) attempt(row, column int) {
	if g.result() != unfinished || row < 1 || row > 3 || column < 1 || column > 3 {
		return
	}
	if cell := 3*(row-1) + column - 1; g.cells[cell] == empty {
		g.cells[cell] = g.player
		g.player, g.waiting = g.waiting, g.player
	}
}

// result looks for a line first, because the move that fills the board can win.
func (g *game) result() string {
	for _, line := range lines {
		mark := g.cells[line[0]]
		if mark != empty && g.cells[line[1]] == mark && g.cells[line[2]] == mark {
			return fmt.Sprintf("%c wins", mark)
		}
	}
	if bytes.ContainsRune(g.cells, empty) {
		return unfinished
	}
	return "Draw"
}
