// Package doctor checks that this machine can judge: its sandbox, and the toolchain of each language.
package doctor

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"queenside/judge/internal/engine/grade"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/sandbox"
)

// Options let a caller follow a check.
type Options struct {
	// OnStage is told what begins, with how many steps it has, and OnStep of each.
	OnStage func(what string, steps int)
	OnStep  func()
}

// Check compiles and runs a test program in each of the grader's languages. The only error is that of ctx.
func Check(ctx context.Context, grader *grade.Grader, options Options) (result.Checkup, error) {
	tier := grader.Sandbox.Tier()
	checkup := result.Checkup{
		Format:         result.Format,
		Sandbox:        string(tier),
		SandboxSummary: tier.Summary(),
		Isolated:       tier != sandbox.None,
		Advice:         adviceFor(grader),
		Jobs:           grader.Jobs(),
		Cache:          grader.Cache.Dir(),
		Languages:      checkToolchains(ctx, grader, options),
	}
	checkup.OK = checkup.BrokenToolchains() == 0
	return checkup, ctx.Err()
}

func adviceFor(grader *grade.Grader) []string {
	advice := []string{}
	for _, reason := range grader.TiersPassedOver {
		advice = append(advice, reason.Error())
	}
	if err := grade.CheckStack(problem.DefaultLimits.Memory); err != nil {
		advice = append(advice, err.Error())
	}
	return advice
}

func checkToolchains(ctx context.Context, grader *grade.Grader, options Options) []result.Toolchain {
	var languages []*lang.Language
	for _, language := range grader.Languages.WithoutDialects() {
		if language.Form != lang.ReadyMade {
			languages = append(languages, language)
		}
	}
	options.OnStage("testing toolchains", len(languages))
	toolchains := make([]result.Toolchain, len(languages))
	var checking errgroup.Group
	checking.SetLimit(grader.Jobs())
	for i, language := range languages {
		checking.Go(func() error {
			toolchains[i] = checkToolchain(ctx, grader.Builder, language)
			options.OnStep()
			return nil
		})
	}
	_ = checking.Wait() // Each failure is in its toolchain's status.
	return toolchains
}

func checkToolchain(ctx context.Context, builder *lang.Builder, language *lang.Language) result.Toolchain {
	tool, version, err := builder.Describe(ctx, language)
	if err == nil {
		err = builder.SelfTest(ctx, language)
	}
	toolchain := result.Toolchain{ID: language.ID, Status: statusOf(language, err), Tool: tool, Version: version}
	toolchain.Optional = language.Optional
	if err != nil {
		toolchain.Message = err.Error()
	}
	return toolchain
}

func statusOf(language *lang.Language, err error) result.ToolchainStatus {
	switch {
	case errors.As(err, new(*lang.MissingError)):
		return result.ToolchainMissing
	case err != nil:
		return result.ToolchainBroken
	case language.SelfTest == "":
		return result.ToolchainUntested
	}
	return result.ToolchainOK
}
