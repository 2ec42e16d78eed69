package handin

import (
	"slices"
	"strings"

	"queenside/judge/internal/base/archive"
)

// wrapper returns the folders around all the hand-ins, with a last slash, or "".
// A lone folder may be the only contestant instead, so the reading that finds more files counts.
func (r Rules) wrapper(entries []archive.Entry) (best string) {
	var outer, outerName string
	found := r.evidence(entries, "")
	for {
		name := r.soleFolder(entries, outer)
		if name == "" || slices.Contains(r.Known, name) || moodle().MatchString(name) {
			return best
		}
		// One wrapper is usual, and unpacking on Windows often repeats it. Any other could well
		// be the only contestant's own folder, so it takes a clearer sign.
		usual := outer == "" || name == outerName && r.problemLike(name) == ""
		outer += name + "/"
		outerName = name
		within := r.evidence(entries, outer)
		better := within.exact > found.exact || found.exact == 0 && within.owners > 0
		if better && (usual || within.owners > 1 || within.certain || found.owners == 0) {
			best = outer
			found = within
		}
	}
}

// soleFolder returns the name of the only folder within another, unless somebody's file lies beside it.
func (r Rules) soleFolder(entries []archive.Entry, outer string) (folder string) {
	for _, e := range entries {
		name, inside := strings.CutPrefix(e.Path, outer)
		top, _, deeper := strings.Cut(name, "/")
		switch {
		case !inside:
		case !deeper && !e.Mode.IsDir():
			if _, owned := r.ownerOf(top, e.Mode); owned {
				return ""
			}
		case folder != "" && folder != top:
			return ""
		default:
			folder = top
		}
	}
	return folder
}

// evidence is what speaks for one reading of the folders.
type evidence struct {
	exact   int  // files in their right places
	owners  int  // contestants with files
	certain bool // one of them is named by the layout or the roster
}

func (r Rules) evidence(entries []archive.Entry, wrapper string) (found evidence) {
	seen := map[string]bool{}
	for _, e := range entries {
		to, ok := r.ownerWithin(wrapper, e)
		// Read one folder too deep, a problem's folder or a project's src would pass for a contestant's.
		if !ok || e.Mode.IsDir() || r.problemLike(to.id) != "" || to.id == "src" {
			continue
		}
		if !seen[to.id] {
			seen[to.id] = true
			found.certain = found.certain || to.name != "" || to.platform != "" || slices.Contains(r.Known, to.id)
		}
		if problem, _ := r.exactly(to.path); problem != "" || r.isOutputInPlace(to.path) {
			found.exact++
		}
	}
	found.owners = len(seen)
	return found
}

// zipWrapper returns the folder, with its slash, that holds all of a contestant's zip, or "".
func zipWrapper(entries []archive.Entry) (folder string) {
	for _, e := range entries {
		top, _, deeper := strings.Cut(e.Path, "/")
		if e.Escapes() {
			continue
		}
		isLooseFile := !deeper && !e.Mode.IsDir()
		isInAnother := folder != "" && folder != top+"/"
		if isLooseFile || isInAnother {
			return ""
		}
		folder = top + "/"
	}
	return folder
}
