package rules

import (
	"iter"
	"slices"
)

// Cells are a row's, one for each problem. Only those that were submitted to take memory, since an archive has
// hundreds of problems, and most people try a few.
type Cells struct {
	columns int
	// stored are in the order of their columns.
	stored []storedCell
}

type storedCell struct {
	column int
	Cell
}

// At returns the cell of a problem, by its index in the contest's.
func (cells Cells) At(column int) Cell {
	at, isStored := cells.find(column)
	if !isStored {
		return Cell{Score: noPoints}
	}
	return cells.stored[at].Cell
}

// All returns every column with its cell.
func (cells Cells) All() iter.Seq2[int, Cell] {
	return func(yield func(int, Cell) bool) {
		for column := range cells.columns {
			if !yield(column, cells.At(column)) {
				return
			}
		}
	}
}

// Tried is All for the cells that have anything to show.
func (cells Cells) Tried() iter.Seq2[int, Cell] {
	return func(yield func(int, Cell) bool) {
		for _, stored := range cells.stored {
			if stored.IsTried() && !yield(stored.column, stored.Cell) {
				return
			}
		}
	}
}

// With returns a copy in which one is replaced.
func (cells Cells) With(column int, cell Cell) Cells {
	cells.stored = slices.Clone(cells.stored)
	*cells.edit(column) = cell
	return cells
}

// edit returns a pointer that is good until the next call.
func (cells *Cells) edit(column int) *Cell {
	at, isStored := cells.find(column)
	if !isStored {
		cells.stored = slices.Insert(cells.stored, at, storedCell{column: column, Cell: Cell{Score: noPoints}})
	}
	return &cells.stored[at].Cell
}

func (cells Cells) find(column int) (at int, isStored bool) {
	byColumn := func(s storedCell, column int) int { return s.column - column }
	return slices.BinarySearchFunc(cells.stored, column, byColumn)
}
