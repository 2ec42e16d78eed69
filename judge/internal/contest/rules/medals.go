package rules

import "queenside/judge/internal/base/yamlfile"

// Medals are how many ranks get each.
type Medals struct {
	Gold, Silver, Bronze int
}

// MedalsAmong returns the file's, or else one of each for every twelve official participants, from one to four.
func (c Contest) MedalsAmong(participants int) Medals {
	if c.Medals != nil {
		return *c.Medals
	}
	const participantsPerMedal, maxOfEach = 12, 4
	each := min(max(participants/participantsPerMedal, 1), maxOfEach)
	return Medals{Gold: each, Silver: each, Bronze: each}
}

func readMedals(n yamlfile.Node) *Medals {
	const maxOfEach = 100_000
	var medals Medals
	into := func(count *int) func(yamlfile.Node) {
		return func(n yamlfile.Node) {
			if *count = n.Int(); *count < 0 || *count > maxOfEach {
				n.Errorf("write a number from 0 to %d", maxOfEach)
			}
		}
	}
	n.Fields("the medals", map[string]func(yamlfile.Node){
		"gold":   into(&medals.Gold),
		"silver": into(&medals.Silver),
		"bronze": into(&medals.Bronze),
	})
	return &medals
}
