package kattis

// This file makes trees by the legacy rules, in which every folder is graded by flags.

import (
	"cmp"
	"math/big"
	"slices"

	"queenside/judge/internal/model/problem"
)

var (
	verdictFlags = map[string]problem.VerdictRule{
		"worst_error":   problem.WorstFailure,
		"no_errors":     problem.WorstFailure,
		"first_error":   problem.FirstFailure,
		"always_accept": problem.AlwaysAccept,
	}
	scoreFlags = map[string]problem.ScoreRule{
		"sum": problem.Sum,
		"avg": problem.Mean,
		"min": problem.Min,
		"max": problem.Max,
	}
)

// gradedNode returns a folder's node. Its children match the folder's items.
func (r *loader) gradedNode(f *folder) *problem.Node {
	node := &problem.Node{OnFailure: problem.Stop, Verdict: problem.WorstFailure}
	if f.settings.keepGoing {
		node.OnFailure = problem.Continue
	}
	for _, it := range f.items {
		if it.folder != nil {
			node.Children = append(node.Children, r.gradedNode(it.folder))
			continue
		}
		node.Children = append(node.Children, &problem.Node{
			IsCase:   true,
			Case:     it.index,
			Accepted: cmp.Or(f.settings.acceptScore, big.NewRat(1, 1)),
			Rejected: f.settings.rejectScore,
		})
	}
	if f.settings.customGradingFile != "" {
		r.useCustomGrader(node, f)
	} else {
		r.applyGraderFlags(node, f)
	}
	if f.path == "data" {
		node.Award = problem.ZeroIfRejected
	}
	return node
}

func (r *loader) applyGraderFlags(node *problem.Node, f *folder) {
	if f.path == "data" {
		node.Children[0].Ignored = len(node.Children) > 1 && slices.Contains(f.settings.graderFlags, "ignore_sample")
	}
	for _, flag := range f.settings.graderFlags {
		verdictRule, setsVerdict := verdictFlags[flag]
		scoreRule, setsScore := scoreFlags[flag]
		switch {
		case setsVerdict:
			node.Verdict = verdictRule
		case setsScore:
			node.Score = scoreRule
		case flag == "accept_if_any_accepted":
			node.AcceptIfAny = true
		case flag != "ignore_sample":
			r.Warnf(f.settingsFile, "the grader flag %.60q is unknown, and is ignored", flag)
		}
	}
}

// gradedTree reports each folder that has cases of its own as a group.
func (r *loader) gradedTree(root *folder) *problem.Node {
	tree := r.gradedNode(root)
	r.addGradedGroups(root, tree)
	return tree
}

// addGradedGroups names the nodes of a folder and of those beneath it, and adds their groups.
func (r *loader) addGradedGroups(f *folder, node *problem.Node) {
	node.Name = nameOf(f.path)
	node.Range = f.settings.scoreRange
	// Only the range tells how much a validator or a custom grader may give.
	if r.validatorGivesScore || r.isExported || dependsOnGrader(node) {
		node.Max = node.Range.High
		node.Range.BindsJury = true
	}
	firstGroup := len(r.problem.Groups)
	var own []int
	for _, it := range f.items {
		if it.folder == nil {
			own = append(own, it.index)
		}
	}
	if len(own) > 0 {
		r.addGroup(node, own)
	}
	for i, it := range f.items {
		if it.folder != nil {
			r.addGradedGroups(it.folder, node.Children[i])
		}
	}
	if node.Ignored {
		for i := firstGroup; i < len(r.problem.Groups); i++ {
			r.problem.Groups[i].Points = new(big.Rat)
		}
	}
}

// passFailTree gives all the points or none, and reports only the samples and the rest.
func (r *loader) passFailTree(root *folder) *problem.Node {
	tree := r.gradedNode(root)
	runsAll := r.checksEveryCase() && r.gradingFile == ""
	var flatten func(node *problem.Node, points *big.Rat)
	flatten = func(node *problem.Node, points *big.Rat) {
		node.Score = problem.Min
		if node.IsCase {
			node.Accepted = points
			node.Rejected = nil
			return
		}
		if runsAll {
			node.OnFailure = problem.Continue
			node.Verdict = problem.FirstFailure
		}
		for _, child := range node.Children {
			flatten(child, points)
		}
	}
	flatten(tree, big.NewRat(problem.DefaultPoints, 1))
	tree.Score = problem.Sum
	if len(tree.Children) > 1 {
		flatten(tree.Children[0], new(big.Rat))
	}
	for i, it := range root.items {
		tree.Children[i].Name = nameOf(it.folder.path)
		r.addGroup(tree.Children[i], it.folder.cases())
	}
	return tree
}

// addGroup has a node reported, with the flat group that comes nearest to it.
func (r *loader) addGroup(node *problem.Node, cases []int) {
	group := problem.Group{Name: node.Name, Points: node.Best(), Scoring: problem.ScoreEach, Needs: node.Needs}
	if node.Score == problem.Min {
		group.Scoring = problem.ScoreAll
	}
	for _, index := range cases {
		r.problem.Cases[index].Group = node.Name
	}
	r.problem.Groups = append(r.problem.Groups, group)
}
