package folder

// This file parses UOJ's problem.conf.

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/format/packagefiles"
)

const uojFile = "problem.conf"

// uojConf is lines of a key and a value. A key that ends in a number replaces the bare key for that test or subtask.
type uojConf struct {
	*packagefiles.Package
	settings map[string]*uojSetting
}

type uojSetting struct {
	value string
	at    diagnostic.Place
	used  bool
}

func parseUOJ(pkg *packagefiles.Package, name string) uojConf {
	conf := uojConf{Package: pkg, settings: map[string]*uojSetting{}}
	text, _ := pkg.Text(name)
	at := pkg.Place(name)
	for line := range strings.Lines(text) {
		at.Line++
		words := strings.Fields(line)
		switch {
		case len(words) == 0, strings.HasPrefix(words[0], "#"):
		case len(words) != 2:
			pkg.Diagnostics.Errorf(at, "%.60q is no setting; write a key, a blank and a value, such as time_limit 2",
				strings.TrimSpace(line))
			return conf
		case conf.settings[words[0]] != nil:
			pkg.Diagnostics.Errorf(at, "the key %.60q is there twice; keep one", words[0])
			return conf
		default:
			conf.settings[words[0]] = &uojSetting{value: words[1], at: at}
		}
	}
	return conf
}

// numbered returns the keys that may hold for a test or a subtask, best first.
func numbered(key string, number int) []string { return []string{fmt.Sprint(key, "_", number), key} }

// find returns the setting of the first key that is there, or nil.
func (c uojConf) find(keys ...string) (first *uojSetting) {
	for _, key := range slices.Backward(keys) {
		if setting := c.settings[key]; setting != nil {
			setting.used = true
			first = setting
		}
	}
	return first
}

// uojValue parses the value of the first key that is there. Without one it returns the fallback.
func uojValue[T any](c uojConf, fallback T, parse func(string) (T, error), keys ...string) T {
	setting := c.find(keys...)
	if setting == nil {
		return fallback
	}
	value, err := parse(setting.value)
	if err != nil {
		c.Diagnostics.Errorf(setting.at, "%v", err)
		return fallback
	}
	return value
}

func (c uojConf) text(fallback string, keys ...string) string {
	return uojValue(c, fallback, func(text string) (string, error) { return text, nil }, keys...)
}

func (c uojConf) count(fallback, limit int, keys ...string) int {
	return uojValue(c, fallback, func(text string) (int, error) {
		count, err := strconv.Atoi(text)
		if err != nil || count < 0 || count > limit {
			return 0, fmt.Errorf("%.40q is not a whole number from 0 to %d", text, limit)
		}
		return count, nil
	}, keys...)
}

func (c uojConf) isOn(keys ...string) bool {
	return uojValue(c, false, func(text string) (bool, error) {
		if text != "on" && text != "off" {
			return false, fmt.Errorf("%.40q is neither on nor off", text)
		}
		return text == "on", nil
	}, keys...)
}

// uojIrrelevantKey matches the keys that have no say in a final verdict.
var uojIrrelevantKey = memo.Regexp(`^(show_(in|out|res)|subtask_used_time_type.*|pre_.*|standard_.*|` +
	`check_existence_only_in_sample_test|` +
	`validator_.*|judger_.*|validate_input_before_test|\w+_unit_name|\w+_run_type|(checker|interactor)_\w*limit.*)$`)

var uojKeys = []string{
	"input_pre", "input_suf", "interaction_mode", "memory_limit", "n_ex_tests", "n_sample_tests", "n_subtasks",
	"n_tests", "output_limit", "output_pre", "output_suf", "score_type", "submit_answer", "time_limit",
	"use_builtin_checker", "use_builtin_judger", "with_implementer",
}

// uojForkKey matches the limits and scores of judges that grew out of UOJ, and limits that are spelt otherwise.
var uojForkKey = memo.Regexp(`^((subtask|test|point)_(time|memory)_limit|test_score|(?i:(time|memory)-?limit))` +
	`(_\d+)?$`)

// checkUnused names the keys that nothing has asked for.
func (c uojConf) checkUnused() {
	for _, key := range slices.Sorted(maps.Keys(c.settings)) {
		setting := c.settings[key]
		if setting.used || uojIrrelevantKey().MatchString(key) {
			continue
		}
		if uojForkKey().MatchString(key) {
			c.Diagnostics.Errorf(setting.at, "UOJ has no key %.60q, so it would be passed over; write time_limit, "+
				"memory_limit or point_score, and for one test add its number, as in time_limit_3", key)
			continue
		}
		if _, isTypo := diagnostic.Nearest(key, uojKeys); isTypo {
			c.IgnoreKey(setting.at, key, uojKeys)
		} else {
			c.Diagnostics.Warnf(setting.at, "the key %.60q is ignored, since it is unknown or applies to no test", key)
		}
	}
}
