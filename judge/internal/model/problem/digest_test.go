package problem

import (
	"math/big"
	"reflect"
	"slices"
	"testing"
	"time"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/model/source"
)

func programOf(text string) *source.Program {
	return &source.Program{Name: text, Files: []source.File{{Path: "a.py", Content: blob.Of([]byte(text))}}}
}

// example has one of each part of a problem.
func example() *Problem {
	return &Problem{
		ID:             "p",
		Limits:         DefaultLimits,
		LanguageLimits: map[string]LanguageLimits{"java": {Limits: Limits{Time: 2 * time.Second}}},
		JuryLimits:     DefaultJuryLimits,
		Checker: Checker{
			Mode:      Tokens,
			Tolerance: &Tolerance{Absolute: big.NewRat(1, 10), Relative: new(big.Rat)},
		},
		Interactor: &JuryProgram{Program: programOf("talk"), Protocol: Kattis, Points: Fraction},
		Groups:     []Group{{Name: "g", Points: big.NewRat(100, 1), Scoring: ScoreAll}},
		Cases:      []Case{{Name: "1", Group: "g", Input: blob.Of([]byte("1\n")), Answer: blob.Of([]byte("2\n"))}},
		Tree:       &Node{Name: "g", Children: []*Node{{IsCase: true, Accepted: big.NewRat(100, 1)}}},
		TimeRule:   &TimeRule{Multiplier: 2, Resolution: time.Second, Patience: time.Minute},
	}
}

// Stored results hold digests. If this one changes, every contest shows its results as outdated.
func TestTheDigestIsAStoredFormat(t *testing.T) {
	const want = "acd8134b059ceec393c594cbe7efb21a52a895ee05ddd031d031fc25833f13f2"
	if got := example().Digest().String(); got != want {
		t.Errorf("the digest is %s", got)
	}
}

// outsideTheDigest has the fields that must not change it. Any other field must.
var outsideTheDigest = []string{
	// Words and places.
	"Problem.ID", "Problem.Title", "Problem.Spec", "Problem.Statements", "Problem.Shown", "Problem.Attachments",
	"Problem.Misread", "Problem.Warnings", "Problem.Private", "Case.Place", "JuryProgram.Place",
	"Problem.LanguagePlaces", "Problem.SecretInputs",
	// What only makes or verifies cases. The cases themselves are in the digest.
	"Problem.Reference", "Problem.Solutions", "Problem.Validators", "Problem.Input", "Group.Input",
	"Case.Generator", "Case.Pending", "Case.ValidatorArgs", "JuryProgram.Groups", "JuryProgram.Env",
	"JuryProgram.Writes", "Problem.Listing", "Problem.InputFrame", "Problem.ValidatorTests",
	// A package's format alone decides the first, and a report names the runtime that was chosen.
	"Problem.OwnFilesAtRun", "Problem.PrefersFastRuntime", "Problem.Dialect", "Problem.OnlyMainIsDriver",
	// It only finds faults of the jury's.
	"Node.Range",
	// It says what else to leave out.
	"Problem.LateLanguages",
}

func TestEveryFieldIsInTheDigestOrListed(t *testing.T) {
	parts := []func(*Problem) any{
		func(p *Problem) any { return p },
		func(p *Problem) any { return &p.Cases[0] },
		func(p *Problem) any { return &p.Groups[0] },
		func(p *Problem) any { return p.Tree.Children[0] },
		func(p *Problem) any { return &p.Checker },
		func(p *Problem) any { return p.Checker.Tolerance },
		func(p *Problem) any { return p.Interactor },
		func(p *Problem) any { return &p.Limits },
		func(p *Problem) any { return &p.IO },
	}
	var seen []string
	for _, partOf := range parts {
		part := reflect.TypeOf(partOf(example())).Elem()
		for i := range part.NumField() {
			name := part.Name() + "." + part.Field(i).Name
			seen = append(seen, name)

			p := example()
			change(reflect.ValueOf(partOf(p)).Elem().Field(i))
			isInDigest := p.Digest() != example().Digest()
			if isListed := slices.Contains(outsideTheDigest, name); isInDigest == isListed {
				t.Errorf("%s: changes the digest: %t; is listed as outside it: %t", name, isInDigest, isListed)
			}
		}
	}
	for _, name := range outsideTheDigest {
		if !slices.Contains(seen, name) {
			t.Errorf("%s is listed, but is no field", name)
		}
	}
}

// change gives a field another value.
func change(field reflect.Value) {
	if !field.IsZero() {
		field.SetZero()
		return
	}
	switch field.Kind() {
	case reflect.Bool:
		field.SetBool(true)
	case reflect.String:
		field.SetString("x")
	case reflect.Pointer:
		field.Set(reflect.New(field.Type().Elem()))
	case reflect.Slice:
		field.Set(reflect.MakeSlice(field.Type(), 1, 1))
	case reflect.Map:
		field.Set(reflect.MakeMap(field.Type()))
		field.SetMapIndex(reflect.Zero(field.Type().Key()), reflect.Zero(field.Type().Elem()))
	case reflect.Struct:
		change(field.Field(0))
	default:
		field.SetInt(1)
	}
}

func TestEveryAwardRuleHasItsOwnDigest(t *testing.T) {
	digests := map[blob.Digest]bool{}
	for _, rule := range []AwardRule{AsEarned, ZeroIfRejected, MaxIfAccepted} {
		p := example()
		p.Tree.Award = rule
		digests[p.Digest()] = true
	}
	if len(digests) != 3 {
		t.Errorf("three rules have %d digests", len(digests))
	}
}
