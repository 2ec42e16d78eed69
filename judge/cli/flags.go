package cli

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"queenside/judge/internal/finding"
)

const category = "common:"

// formatFlag is a common flag, but each command has formats of its own.
func formatFlag(formats ...string) cli.Flag {
	return &cli.StringFlag{Name: "format", Category: category, Value: formats[0], Usage: "write results as `" + strings.Join(formats, "|") + "`"}
}

// formatsOf returns the formats that a command's help names.
func formatsOf(command *cli.Command) []string {
	for _, flag := range command.Flags {
		if flag, ok := flag.(*cli.StringFlag); ok && flag.Name == "format" {
			return strings.Split(strings.Split(flag.Usage, "`")[1], "|")
		}
	}
	return nil
}

func commonFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "root", Category: category, Usage: "the problem set's `DIR`", DefaultText: "the nearest one upward, else the shipped problems"},
		&cli.IntFlag{Name: "jobs", Aliases: []string{"j"}, Category: category, Usage: "run up to `N` programs at once", DefaultText: "one per core, which is also the most"},
		&cli.BoolFlag{Name: "no-cache", Category: category, Usage: "reuse no earlier build or result", DisableDefaultText: true},
		&cli.StringFlag{Name: "sandbox", Category: category, Value: "auto", Usage: "isolate programs with this `TIER`: auto, full, namespaces, landlock or none"},
		&cli.StringFlag{Name: "languages", Category: category, EnvVars: []string{"JUDGE_LANGUAGES"}, Usage: "add or change languages from this YAML `FILE`"},
		&cli.StringFlag{Name: "color", Category: category, Value: "auto", Usage: "use colour: `auto|always|never`"},
	}
}

// flagsFirst moves every flag to just after the command, the only place where
// urfave/cli looks for it, so that users may put flags anywhere.
func flagsFirst(app *cli.App, args []string) []string {
	known := flagsInForce(app, args)
	var flags, words []string
	for rest := args[1:]; len(rest) > 0; rest = rest[1:] {
		switch arg := rest[0]; {
		case arg == "--":
			words, rest = append(words, rest[1:]...), rest[len(rest)-1:]
		case arg == "--color" && (len(rest) == 1 || !slices.Contains(colorChoices, rest[1])):
			flags = append(flags, "--color=always")
		case len(arg) > 2 && strings.HasPrefix(arg, "-j") && strings.Trim(arg[2:], "0123456789") == "":
			flags = append(flags, "-j="+arg[2:])
		case len(arg) < 2 || arg[0] != '-':
			words = append(words, arg)
		case !takesValue(known, strings.TrimLeft(arg, "-")):
			flags = append(flags, arg)
		case len(rest) == 1: // Left last, its missing value is reported as such.
			return slices.Concat(args[:1], words[:min(1, len(words))], flags, rest)
		default:
			flags, rest = append(flags, arg, rest[1]), rest[1:]
		}
	}
	switch {
	case len(words) == 0:
		return slices.Concat(args[:1], flags)
	case words[0] == "help" && len(words) > 1:
		return []string{args[0], words[1], "--help"}
	case app.Command(words[0]) == nil:
		return []string{args[0], "--", words[0]}
	case slices.Contains(flags, "--help") || slices.Contains(flags, "-h"):
		return []string{args[0], words[0], "--help"}
	}
	return slices.Concat(args[:1], words[:1], flags, []string{"--"}, words[1:])
}

// flagsInForce returns those of the command. One name may be a switch of one command, and take a value in another.
func flagsInForce(app *cli.App, args []string) []cli.Flag {
	common := append(commonFlags(), formatFlag("text"))
	for i, arg := range args {
		if command := app.Command(arg); i > 0 && command != nil && (i == 1 || !strings.HasPrefix(args[i-1], "-") || !takesValue(common, strings.TrimLeft(args[i-1], "-"))) {
			return command.Flags
		}
	}
	return common
}

func takesValue(known []cli.Flag, name string) bool {
	return slices.ContainsFunc(known, func(flag cli.Flag) bool {
		_, isSwitch := flag.(*cli.BoolFlag)
		return !isSwitch && slices.Contains(flag.Names(), name)
	})
}

var colorChoices = []string{"auto", "always", "never"}

// choice returns a flag's value, which must be one of the choices.
func choice(flags *cli.Context, name string, choices ...string) (string, error) {
	value := flags.String(name)
	if !slices.Contains(choices, value) {
		return "", unusablef("--%s cannot be %q; %s", name, value, finding.Suggest(value, choices))
	}
	return value, nil
}

// parsed returns what parse makes of a flag, or the zero value if it is not given.
func parsed[T any](flags *cli.Context, name string, parse func(string) (T, error)) (value T, err error) {
	if !flags.IsSet(name) {
		return value, nil
	}
	if value, err = parse(flags.String(name)); err != nil {
		return value, unusablef("--%s: %w", name, err)
	}
	return value, nil
}

// arguments checks how many arguments a command got.
func arguments(flags *cli.Context, least, most int) error {
	if count := flags.NArg(); count < least || count > most {
		return unusablef("usage: %s", strings.TrimSpace(flags.Command.HelpName+" "+flags.Command.ArgsUsage))
	}
	return nil
}
