package result

import (
	"cmp"
	"encoding/json"
	"math/big"
	"strconv"
	"strings"
)

// Points is an exact score, which is rounded only to be shown or stored. The zero value is unknown, and counts as 0
// in comparisons and sums. No method but UnmarshalJSON changes the fraction, so copies may share it.
type Points struct {
	Exact *big.Rat
}

// WholePoints returns a whole number of points.
func WholePoints(n int64) Points { return Points{Exact: new(big.Rat).SetInt64(n)} }

// String rounds to two decimals, halves away from zero.
func (p Points) String() string {
	if p.Exact == nil {
		return "?"
	}
	if p.Exact.IsInt() && p.Exact.Num().IsInt64() {
		return strconv.FormatInt(p.Exact.Num().Int64(), 10)
	}
	return strings.TrimSuffix(strings.TrimRight(p.Exact.FloatString(2), "0"), ".")
}

// Float returns the number that String shows, or 0 if it is unknown.
func (p Points) Float() float64 {
	number, _ := strconv.ParseFloat(p.String(), 64)
	return number
}

// MarshalJSON writes the number that String shows, or null.
func (p Points) MarshalJSON() ([]byte, error) {
	if p.Exact == nil {
		return []byte("null"), nil
	}
	return []byte(p.String()), nil
}

// UnmarshalJSON reads what MarshalJSON wrote, with all its digits.
func (p *Points) UnmarshalJSON(text []byte) error {
	var number *json.Number
	if err := json.Unmarshal(text, &number); err != nil || number == nil {
		return err
	}
	p.Exact, _ = new(big.Rat).SetString(number.String())
	return nil
}

// IsPositive reports whether there are any.
func (p Points) IsPositive() bool { return p.Exact != nil && p.Exact.Sign() > 0 }

// Cmp returns -1, 0 or 1 as p is less than q, the same, or more.
func (p Points) Cmp(q Points) int {
	a, aIsSmall := p.smallBillionths()
	b, bIsSmall := q.smallBillionths()
	if aIsSmall && bIsSmall {
		return cmp.Compare(a, b)
	}
	return p.fraction().Cmp(q.fraction())
}

// AtLeast returns the higher of the two.
func (p Points) AtLeast(q Points) Points {
	if p.Cmp(q) < 0 {
		return q
	}
	return p
}

// AtMost returns the lower of the two.
func (p Points) AtMost(q Points) Points {
	if p.Cmp(q) > 0 {
		return q
	}
	return p
}

// Rounded returns the nearest hundredth, halves away from zero.
func (p Points) Rounded() Points {
	if p.Exact != nil && p.Exact.IsInt() {
		return p
	}
	return Points{Exact: new(big.Rat).SetFrac(p.nearestCount(100), big.NewInt(100))}
}

// Billionths returns the nearest number of billionths, halves away from zero. A contest stores points in that form.
func (p Points) Billionths() *big.Int { return p.nearestCount(billion) }

// FromBillionths is the reverse of Billionths. It takes nil for 0.
func FromBillionths(count *big.Int) Points {
	if count == nil {
		return WholePoints(0)
	}
	return Points{Exact: new(big.Rat).SetFrac(count, big.NewInt(billion))}
}

// nearestCount returns how many parts of a point come nearest.
func (p Points) nearestCount(partsPerPoint int64) *big.Int {
	exact := p.fraction()
	scaled := new(big.Int).Mul(exact.Num(), big.NewInt(partsPerPoint))
	count, remainder := scaled.QuoRem(scaled, exact.Denom(), new(big.Int))
	twiceRemainder := remainder.Lsh(remainder, 1)
	if twiceRemainder.CmpAbs(exact.Denom()) >= 0 {
		count.Add(count, big.NewInt(int64(exact.Sign())))
	}
	return count
}

func (p Points) fraction() *big.Rat {
	if p.Exact == nil {
		return new(big.Rat)
	}
	return p.Exact
}
