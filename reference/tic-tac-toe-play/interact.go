// Interact plays tic-tac-toe against a solution, under the testlib protocol.
//
// Its input has the percentage of its moves that are random, a seed, the number
// of games, and for each game the solution's mark and the first position.
package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
)

type board string

var lines = [8][3]int{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}

func (b board) mover() string { return []string{"O", "X"}[strings.Count(string(b), ".")%2] }

func (b board) with(cell int) board { return b[:cell] + board(b.mover()) + b[cell+1:] }

func (b board) hasLine() bool {
	return slices.ContainsFunc(lines[:], func(l [3]int) bool { return b[l[0]] != '.' && b[l[0]] == b[l[1]] && b[l[1]] == b[l[2]] })
}

// moves is empty once the game is over.
func (b board) moves() (cells []int) {
	for cell := range b {
		if b[cell] == '.' && !b.hasLine() {
			cells = append(cells, cell)
		}
	}
	return cells
}

const lost, drawn, won = -1, 0, 1

var values = map[board]int{}

// value is what the player to move can force.
func (b board) value() int {
	best, known := values[b]
	if known {
		return best
	}
	if best = lost; !b.hasLine() && len(b.moves()) == 0 {
		best = drawn
	}
	for _, cell := range b.moves() {
		best = max(best, -b.with(cell).value())
	}
	values[b] = best
	return best
}

func (b board) valueFor(mark string) int {
	if b.mover() == mark {
		return b.value()
	}
	return -b.value()
}

type opponent struct {
	carelessness uint64 // in percent
	dice         *rand.PCG
	solution     *bufio.Scanner
}

func (o opponent) choose(b board) int {
	cells := b.moves()
	if o.dice.Uint64()%100 >= o.carelessness {
		cells = slices.DeleteFunc(cells, func(cell int) bool { return -b.with(cell).value() < b.value() })
	}
	return cells[o.dice.Uint64()%uint64(len(cells))]
}

func (o opponent) hear(b board) (cell int, err error) {
	for range 2 {
		if !o.solution.Scan() {
			return 0, fmt.Errorf("no move came in the position %s", b)
		}
		word := o.solution.Text()
		if word != "1" && word != "2" && word != "3" {
			return 0, fmt.Errorf("%.20q is not a row or a column", word)
		}
		cell = 3*cell + int(word[0]-'1')
	}
	if b[cell] != '.' {
		return 0, fmt.Errorf("the cell %d %d is taken in the position %s", cell/3+1, cell%3+1, b)
	}
	return cell, nil
}

func (o opponent) play(mark string, b board) (err error) {
	fmt.Println(mark, b)
	best := b
	for len(b.moves()) > 0 {
		var cell int
		if b.mover() != mark {
			cell = o.choose(b)
			fmt.Println(cell/3+1, cell%3+1)
		} else if cell, err = o.hear(b); err != nil {
			return err
		}
		if b = b.with(cell); b.valueFor(mark) > best.valueFor(mark) {
			best = b
		}
	}
	switch result := b.valueFor(mark); {
	case result == lost:
		return fmt.Errorf("%s lost, with %s", mark, b)
	case result < best.valueFor(mark):
		return fmt.Errorf("%s only drew, and could have forced a win from %s", mark, best)
	}
	return nil
}

func quit(code int, verdict ...any) {
	fmt.Fprintln(os.Stderr, verdict...)
	os.Exit(code)
}

func main() {
	file, err := os.Open(os.Args[1])
	if err != nil {
		quit(3, "FAIL", err)
	}
	input := bufio.NewReader(file)
	read := func(values ...any) {
		if _, err := fmt.Fscan(input, values...); err != nil {
			quit(3, "FAIL", err)
		}
	}
	var carelessness, seed, games uint64
	read(&carelessness, &seed, &games)
	o := opponent{carelessness, rand.NewPCG(seed, 0), bufio.NewScanner(os.Stdin)}
	o.solution.Split(bufio.ScanWords)
	fmt.Println(games)
	for game := range games {
		var mark, start string
		read(&mark, &start)
		if err := o.play(mark, board(start)); err != nil {
			quit(1, fmt.Sprintf("wrong answer game %d: %v", game+1, err))
		}
	}
	quit(0, "ok", games, "games")
}
