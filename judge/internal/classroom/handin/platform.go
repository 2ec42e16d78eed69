package handin

import (
	"cmp"
	"slices"

	"queenside/judge/internal/base/memo"
)

// Platform is the site whose bulk download a hand-in came in. Each numbers people in a way of its own.
type Platform string

// The platforms.
const (
	Moodle Platform = "Moodle"
	Canvas Platform = "Canvas"
)

var (
	// Moodle names a folder, or the start of each file, by a person or a group and then that one's number.
	// Those who are in no group share one that has no number, and then the name has no underscore.
	moodle = memo.Regexp(`(?s)^(?:([^/]*)_(\d+)|([^/_]+))_assignsubmission_([a-z]+)_?(?:/(.*)|(.*))$`)

	// Canvas starts each file with the squeezed name and the user's number, or else with an anonymous id.
	// Then comes the upload's number and name, or the kind of entry.
	// A date or a seat, as in ann_2024_12_25.zip, is shorter than an upload's number, or has leading zeros.
	canvas = memo.Regexp(`(?s)^(?:(LATE_)?(anon_[0-9A-Za-z]{5})|([^/]*?)(_LATE|_late)?_([1-9]\d*))` +
		`_(?:[1-9]\d{2,}_([^/]+)|((?:text|link)\.html))$`)
	// Canvas keeps the underscore of a group called Team_1, whose number then looks like a user's.
	canvasNumbered = memo.Regexp(`(?s)^([^/]*?_(\d+))_([1-9]\d*)_[1-9]\d{2,}_([^/]+)$`)
	// The download of a quiz has the user's number on the name, and then the question's.
	canvasQuiz = memo.Regexp(`(?s)^([^/]*?)([1-9]\d*)_question_\d+_\d+_([^/]+)$`)
	// Canvas numbers a file whose name that user has uploaded before, and after some repeats takes a UUID.
	canvasRepeat = memo.Regexp(`(?s)^(.*?)-(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d+)((?:\.[0-9A-Za-z]+)*)$`)
)

func moodleOwner(name string) (owner, bool) {
	match := moodle().FindStringSubmatch(name)
	if match == nil {
		return owner{}, false
	}
	to := owner{id: cmp.Or(match[2], match[3]), name: match[1] + match[3], path: match[5] + match[6], platform: Moodle}
	to.isText = match[4] == "onlinetext" && hasEnding(to.path, ".html")
	return to, true
}

func (r Rules) canvasOwner(name string) (owner, bool) {
	if match := canvasQuiz().FindStringSubmatch(name); match != nil {
		return owner{id: match[2], name: match[1], path: r.asUploaded(match[3]), platform: Canvas}, true
	}
	match := canvas().FindStringSubmatch(name)
	if match == nil || slices.Contains(r.Known, stemOf(name)) {
		return owner{}, false
	}
	if to, ok := r.numberedGroup(name, match[3]); ok {
		return to, true
	}
	to := owner{id: match[2] + match[5], name: match[3], path: r.asUploaded(match[6]) + match[7], platform: Canvas}
	to.late = match[1]+match[4] != ""
	to.isText = match[7] != ""
	return to, true
}

// numberedGroup reads team_1_305_9001_sum.py as the group team_1's, unless it is the user team's 9001_sum.py.
func (r Rules) numberedGroup(name, asUser string) (owner, bool) {
	const maxGroupDigits = 2
	match := canvasNumbered().FindStringSubmatch(name)
	if match == nil || match[1] != asUser+"_"+match[2] {
		return owner{}, false
	}
	group, number, user := match[1], match[2], match[3]
	isListed := func(name string) bool { return r.IsListed != nil && r.IsListed(name) }
	isGroup := isListed(group) || !isListed(asUser) && len(number) <= maxGroupDigits
	return owner{id: user, name: group, path: r.asUploaded(match[4]), platform: Canvas}, isGroup
}

// asUploaded takes Canvas's suffix off a name. A file that was downloaded and uploaded again has several.
func (r Rules) asUploaded(name string) string {
	const maxSuffixes = 4
	stripped := name
	for range maxSuffixes {
		stem, _ := r.split(stripped)
		if r.problemLike(stem) != "" || r.problemOfClass(stripped) != "" || r.hasNameOfOutput(stripped) {
			return stripped
		}
		stripped = canvasRepeat().ReplaceAllString(stripped, "$1$2")
	}
	return canvasRepeat().ReplaceAllString(name, "$1$2")
}
