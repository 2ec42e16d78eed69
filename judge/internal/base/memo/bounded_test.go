package memo_test

import (
	"testing"

	"queenside/judge/internal/base/memo"
)

func TestBoundedForgetsTheLeastRecentlyUsed(t *testing.T) {
	values := memo.NewBounded[rune, rune](2)
	var computed []rune
	for _, key := range "abacab" {
		got, err := values.Get(key, func() (rune, error) {
			computed = append(computed, key)
			return key, nil
		})
		if got != key || err != nil {
			t.Fatalf("got %c and %v for %c", got, err, key)
		}
	}
	if string(computed) != "abcb" {
		t.Errorf("computed %s", string(computed))
	}
}
