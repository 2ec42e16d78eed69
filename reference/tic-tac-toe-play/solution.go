// Solution plays by a search of the whole game. A set of cells is a bit mask.
package main

import (
	"bufio"
	"fmt"
	"log"
	"math/bits"
	"os"
)

const allCells = 0o777

// position has the cells of the player to move, and those of the other.
type position struct{ mover, other uint }

func (p position) after(cell int) position { return position{p.other, p.mover | 1<<cell} }

func (p position) isLost() bool {
	for _, line := range []uint{0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124} {
		if p.other&line == line {
			return true
		}
	}
	return false
}

func (p position) free() uint { return allCells &^ (p.mover | p.other) }

// plan is a best move, and the result that it forces: 1, 0 or -1.
type plan struct{ cell, result int }

var plans = map[position]plan{}

func solve(p position) plan {
	best, known := plans[p]
	switch {
	case known:
		return best
	case p.isLost():
		return plan{result: -1}
	case p.free() == 0:
		return plan{}
	}
	best.result = -2
	for free := p.free(); free != 0; free &= free - 1 {
		cell := bits.TrailingZeros(free)
		if result := -solve(p.after(cell)).result; result > best.result {
			best = plan{cell, result}
		}
	}
	plans[p] = best
	return best
}

var input = bufio.NewReader(os.Stdin)

func read(values ...any) {
	if _, err := fmt.Fscan(input, values...); err != nil {
		log.Fatal(err)
	}
}

func play(mark, start string) {
	cells := map[rune]uint{}
	for cell, content := range start {
		cells[content] |= 1 << cell
	}
	p, myTurn := position{cells['X'], cells['O']}, mark == "X"
	if bits.OnesCount(p.mover) > bits.OnesCount(p.other) {
		p, myTurn = position{p.other, p.mover}, !myTurn
	}
	for ; !p.isLost() && p.free() != 0; myTurn = !myTurn {
		cell := solve(p).cell
		if myTurn {
			fmt.Println(cell/3+1, cell%3+1) // os.Stdout has no buffer to flush.
		} else {
			var row, column int
			read(&row, &column)
			cell = 3*(row-1) + column - 1
		}
		p = p.after(cell)
	}
}

func main() {
	var games int
	read(&games)
	for range games {
		var mark, start string
		read(&mark, &start)
		play(mark, start)
	}
}
