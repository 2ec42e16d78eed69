package db

import (
	"testing"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/testkit"
)

func TestWhatWasUnderWayInAHandoverStoresNothing(t *testing.T) {
	d, _, err := OpenOrCreate(t.Context(), t.TempDir())
	testkit.Must(t, err)
	defer d.Close()
	open := func(id string) *Contest {
		c, err := d.Contest(id, id+".yaml")
		testkit.Must(t, err)
		return c
	}
	handed, replaced := open("old"), open("new")
	action := record.Server.Did(record.LogExported, nil)
	testkit.Must(t, d.HandOver("old", "new", action))
	open("third") // It gets the number of the one that was replaced.
	if handed.AddActions(action) == nil || replaced.AddActions(action) == nil {
		t.Error("a contest that is gone has stored something")
	}
	testkit.Must(t, open("new").AddActions(action))
}
