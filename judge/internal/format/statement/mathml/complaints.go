package mathml

import (
	"cmp"
	"fmt"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/format/statement/tex"
)

// Complaint is what an author is told of a formula. Its place is nil unless the tokens had one.
type Complaint struct {
	At      *diagnostic.Place
	Message string
}

// Complaints returns one for each part of a formula that is shown as typed.
func (f Formula) Complaints(opener tex.Token) (complaints []Complaint) {
	if f.Err != nil {
		return []Complaint{{At: opener.At, Message: fmt.Sprintf("this formula is shown as typed, since %v", f.Err)}}
	}
	for _, command := range f.Unknown {
		message := fmt.Sprintf("the command %.40s is not known in formulas, and is shown as typed; "+
			"correct it, or define it with \\newcommand", command.Text)
		if command.Is(`\\`) {
			message = `a \\ within the text of a formula is shown as typed; end the text before it, ` +
				`or write \textbackslash`
		}
		complaints = append(complaints, Complaint{At: cmp.Or(command.At, opener.At), Message: message})
	}
	return complaints
}
