package cli

// This file is what the commands that search for inputs share.

import (
	"errors"
	"time"

	"github.com/urfave/cli/v2"

	"queenside/judge/internal/engine/search"
	"queenside/judge/internal/format"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
)

func searchFlags(defaultBudget string) []cli.Flag {
	return []cli.Flag{
		&cli.Uint64Flag{Name: "seed", Value: 1, Usage: "the `NUMBER` that decides every random choice"},
		&cli.StringFlag{Name: "budget", Value: defaultBudget, Usage: "search for at most this `TIME`"},
	}
}

func generatorFlag() cli.Flag {
	return &cli.StringFlag{
		Name:  "generator",
		Usage: "take inputs from this `COMMAND`, which gets a seed last, or in place of {seed}",
	}
}

func budgetOf(flags *cli.Context) (time.Duration, error) {
	budget, err := time.ParseDuration(flags.String("budget"))
	if err != nil || budget <= 0 {
		return 0, unusablef("--budget cannot be %q; write a time such as 30s or 5m", flags.String("budget"))
	}
	return budget, nil
}

// searchSetup is what stress and mutate both start from.
type searchSetup struct {
	set     format.Set
	problem *problem.Problem
	options search.Options
	budget  time.Duration
}

func (c *commandContext) readSearch(flags *cli.Context) (searchSetup, error) {
	set, p, err := c.loadProblem(flags.Args().First())
	if err != nil {
		return searchSetup{}, err
	}
	if obstacle := search.Obstacle(p, search.Options{}); errors.Is(obstacle, search.ErrFixedInputs) {
		return searchSetup{}, unusablef("%s: %w", p.ID, obstacle)
	}
	if p.Reference == nil {
		return searchSetup{}, unusablef(
			"%s has no reference to compare with; add reference/%[1]s/solution.cpp or the like", p.ID)
	}
	p, err = c.withCasesListed(p)
	if err != nil {
		return searchSetup{}, err
	}
	budget, budgetErr := budgetOf(flags)
	generator, generatorErr := parsed(flags, "generator", func(command string) (*problem.JuryProgram, error) {
		return format.ReadCommand(set, p, command)
	})
	options := search.Options{Seed: flags.Uint64("seed"), Generator: generator}
	return searchSetup{set: set, problem: p, options: options, budget: budget}, errors.Join(budgetErr, generatorErr)
}

// searchOutcome returns the error that gives a search its exit code.
func searchOutcome(summary result.Search, failed bool) error {
	switch {
	case summary.Interrupted:
		return shownError{exitInterrupted}
	case failed, !summary.Conclusive:
		return errFailed
	}
	return nil
}
