package folder

// This file knows the settings of judges whose formats are not read, so that their cases are not judged by the
// wrong rules.

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/base/yamlfile"
	"queenside/judge/internal/format/packagefiles"
)

// foreignOwners say whose a file is, by its loose name.
var foreignOwners = map[string]string{
	"task.yaml": "CMS", "task.yaml.orig": "task-maker", "task.toml": "task-maker",
	"init.yaml": "DMOJ", "data.yaml": "SYZOJ", "config.ini": "Vijos",
	"info.toml": "Library Checker", "dataconf.xml": "Cena", "setup.cfg": "Arbiter",
	"conf.json": "tuack", "conf.yaml": "tuack",
	"serve.cfg": "ejudge", "problem.cfg": "ejudge", "problem.rbx.yaml": "rbx", "data_rule": "SYZOJ",
	"domjudge-problem.ini": "DOMjudge", ".timelimit": "DOMjudge",
	"testdata.yaml": "Kattis", "test_group.yaml": "Kattis",
}

var (
	settingsTypes = []string{".yaml", ".json", ".toml", ".ini", ".conf", ".cfg", ".xml", ".properties", ".info"}
	// plainSettings have no extension.
	plainSettings = []string{"config", "limits", "problem", "settings"}
	// judgingKey is a key, in any of those syntaxes, that only a judge's settings have, or one of Vijos's lines.
	judgingKey = memo.Regexp(`(?im)(?:^|[\s"'<{,])` +
		`(?:(?:time|mem|memory|cpu)[_ -]?limits?\w*|subtasks|test_?cases|checker|validator_flags)["']?[ \t]*[:=>]|` +
		`^(?:limits|validation)[ \t]*:|^[^|\s]+\|[^|\s]+\|\d`)
	// plainKey is one that other tools have too, so it counts only beside cases, in a file with a settingsName.
	plainKey = memo.Regexp(`(?im)(?:^|[\s"'<{,])(?:(?:time|mem|memory)(?:[_ -]?limit)?|tl|ml|points|scores?)\b` +
		`["']?(?:[ \t]*[:=>][ \t]*["'\[{]?|[ \t]+)[ \t]*\d|<time_limit\b`)
	settingsName = memo.Regexp(`^(conf|config|fps|grade|info|judge|limits|meta|problem|settings|task|tests)(\.\w+)?$`)
	// limitName is that of a file with nothing but a number in it.
	limitName   = memo.Regexp(`^\.?(time|memory)[_-]?limit$`)
	arbiterTask = memo.Regexp(`^(day\d+|task\d+_\d+)\.info$`)
)

// Foreign is a file of settings that is not read.
type Foreign struct {
	Name string
	// Owner is empty for a file that only its keys give away.
	Owner string
}

// Refusal is the message about the file, which follows its name.
func (f Foreign) Refusal() string {
	what := "has settings for another judge, whose format"
	if f.Owner != "" {
		what = "has the settings of " + f.Owner + ", whose format beside plain cases"
	}
	return what + " is not supported, so this problem cannot be judged; state the limits, " +
		"points and checker in a config.yaml with the cases"
}

// IsCertain reports whether the file is a judge's even with no cases beside it. Other tools use names such as
// data.yaml too.
func (f Foreign) IsCertain(fsys fs.FS) bool {
	return f.Owner == "Cena" || f.Owner == "Arbiter" || judgingKey().MatchString(startOf(fsys, f.Name))
}

// ForeignIn returns the first such file in a folder.
func ForeignIn(fsys fs.FS, dir string) (found Foreign, ok bool) {
	for _, entry := range packagefiles.Entries(fsys, dir) {
		if entry.IsDir() {
			continue
		}
		name := path.Join(dir, entry.Name())
		if owner, isForeign := ownerOf(fsys, name); isForeign {
			return Foreign{Name: name, Owner: owner}, true
		}
	}
	return Foreign{}, false
}

func ownerOf(fsys fs.FS, name string) (owner string, isForeign bool) {
	loose := packagefiles.LooseName(path.Base(name))
	switch {
	case loose == "setup.cfg": // Python projects have one too.
		return foreignOwners[loose], packagefiles.IsFolder(fsys, path.Join(path.Dir(name), "evaldata"))
	case foreignOwners[loose] != "":
		return foreignOwners[loose], true
	case loose == "problem.json": // Many judges have one.
		return "", true
	case arbiterTask().MatchString(loose):
		return "Arbiter", true
	case loose == "info":
		return "QDUOJ", judgingKey().MatchString(startOf(fsys, name))
	case loose == configNames[0], loose == uojFile, loose == "languages.yaml", strings.HasPrefix(loose, "."):
		return "", false
	}
	mayBeSettings := slices.Contains(settingsTypes, path.Ext(loose)) || slices.Contains(plainSettings, loose)
	return "", mayBeSettings && judgingKey().MatchString(startOf(fsys, name))
}

// foreignBesideCases is ForeignIn for a folder that is known to be a problem's, where less is proof enough.
func foreignBesideCases(fsys fs.FS, dir string) (found Foreign, ok bool) {
	if found, ok := ForeignIn(fsys, dir); ok {
		return found, true
	}
	for _, entry := range packagefiles.Entries(fsys, dir) {
		name := path.Join(dir, entry.Name())
		loose := packagefiles.LooseName(entry.Name())
		if entry.IsDir() || loose == configNames[0] || loose == uojFile {
			continue
		}
		isPlain := path.Ext(loose) == "" && loose != "problem"
		isSettings := settingsName().MatchString(loose) && (isPlain || slices.Contains(settingsTypes, path.Ext(loose)))
		if limitName().MatchString(loose) || isSettings && plainKey().MatchString(startOf(fsys, name)) {
			return Foreign{Name: name}, true
		}
	}
	return Foreign{}, false
}

// checkForeign refuses other judges' settings, unless a config has been written to take their place.
func (r *loader) checkForeign() {
	for _, dir := range slices.Compact([]string{r.dir, "."}) {
		foreign, ok := foreignBesideCases(r.FS, dir)
		if !ok {
			continue
		}
		if r.config == "" {
			r.Errorf(foreign.Name, "%s", foreign.Refusal())
		} else {
			r.Warnf(foreign.Name, "is not read, since there is also a %s", path.Base(r.config))
		}
	}
}

// foreignKeys are how other judges spell Hydro's keys, in a config.yaml of their own.
var foreignKeys = map[string]string{
	"timelimit": "time", "timelimits": "time", "tl": "time", "limits": "time",
	"memorylimit": "memory", "memorylimits": "memory", "memlimit": "memory", "ml": "memory",
	"testcases": "cases", "tests": "cases", "groups": "subtasks", "scores": "subtasks", "points": "score",
}

// refuseForeignKeys is for a map of Hydro's config. Where Hydro's own key is there too, the other is only unknown.
func (r *loader) refuseForeignKeys(n yamlfile.Node) {
	has := map[string]bool{}
	for _, entry := range n.Entries() {
		has[entry.Name] = true
	}
	has["cases"] = has["cases"] || has["subtasks"]
	for _, entry := range n.Entries() {
		meant := foreignKeys[strings.NewReplacer("_", "", "-", "").Replace(strings.ToLower(entry.Name))]
		if meant != "" && !has[meant] {
			entry.Key.Errorf("%q is a key of another judge, whose format is not supported; "+
				"state it as in Hydro's config, with %q", entry.Name, meant)
		}
	}
}
