package convert

import (
	"crypto/sha256"
	"fmt"
	"time"

	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/model/problem"
)

// addSettings writes problem.yaml, with the lines about validation given, and DOMjudge's file of settings.
func (x *exporter) addSettings(validation string) {
	p := x.problem
	text := fmt.Sprintf("name: %s\nuuid: %s\n", quoted(p.Title), uuidOf(p))
	if x.scoring {
		text += "type: scoring\ngrading:\n  show_test_data_groups: true\n"
	}
	x.files.text("problem.yaml", text+validation+"limits:\n"+x.limitKeys())
	x.files.text("domjudge-problem.ini", "timelimit = "+seconds(p.Limits.Time)+"\n")
}

// limitKeys returns the lines under "limits" that all versions of the format have.
func (x *exporter) limitKeys() string {
	p := x.problem
	text := fmt.Sprintf("  memory: %d\n", x.mebibytes(p.Limits.Memory))
	text += fmt.Sprintf("  output: %d\n", x.mebibytes(p.Limits.Output))
	// Within the format's defaults, the jury's programs have room enough.
	if jury := p.JuryLimits; jury.Time > time.Minute || jury.Memory > 2*unit.GiB {
		wholeSeconds := int64((max(jury.Time, time.Minute) + time.Second - 1) / time.Second)
		text += fmt.Sprintf("  validation_time: %d\n  validation_memory: %d\n", wholeSeconds, x.mebibytes(jury.Memory))
	}
	if len(p.LanguageLimits) > 0 {
		x.notes.addf("limits by language are left out; set them in the contest system")
	}
	return text
}

func (x *exporter) mebibytes(size unit.Bytes) int64 {
	if size%unit.MiB != 0 {
		x.notes.addf("the limit of %s is rounded up to whole MiB", size)
	}
	return int64((size + unit.MiB - 1) / unit.MiB)
}

// uuidOf gives the same problem the same UUID each time.
func uuidOf(p *problem.Problem) string {
	id := sha256.Sum256([]byte(p.ID + "\n" + p.Title))
	id[6] = id[6]&0x0f | 0x80 // version 8
	id[8] = id[8]&0x3f | 0x80 // the usual variant
	return fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:16])
}
