package roster

import (
	"slices"
	"strings"

	"queenside/judge/internal/base/diagnostic"
)

// Login is a person who is to have an account. What the roster does not say is nil.
type Login struct {
	Person
	Group, Organisation *string
	Unofficial          *bool
}

// These headings and words are without blanks or punctuation, the preferred first.
var (
	classHeadings = []string{
		"group", "groupname", "groups", "组别", "組別", "class", "classname", "classgroup", "form", "section", "cohort",
		"班级", "班級", "班级名称", "所在班级", "行政班", "教学班", "班别", "班", "分组", "分組", "小组", "组",
	}
	organisationHeadings = []string{
		"organisation", "organization", "organisationname", "organizationname", "org", "affiliation", "institution",
		"institutionname", "institute", "university", "school", "schoolname", "college", "company", "club",
		"学校", "學校", "学校名称", "所在学校", "就读学校", "所属学校", "院校", "高校", "单位", "單位", "所在单位", "机构", "学院",
	}
	unofficialWords = []string{
		"unofficial", "isunofficial", "outofcompetition", "horsconcours", "guest", "star", "starred",
		"打星", "是否打星", "打星队", "打星队伍", "打星选手", "非正式", "非正式队伍", "非正式选手", "旅游队",
	}
	officialWords = []string{
		"official", "isofficial", "正式", "是否正式", "正式队", "正式队伍", "正式选手", "正式参赛", "是否正式参赛",
	}
	// A column with one of these headings may have either kind of word, among others.
	kindHeadings = []string{
		"participation", "category", "type", "status", "参赛类型", "队伍类型", "参赛性质", "队伍性质", "类型", "类别",
	}
	yesWords = []string{"yes", "y", "true", "1", "x", "*", "★", "☆", "✓", "✔", "√", "是"}
	noWords  = []string{"no", "n", "false", "0", "-", "×", "✗", "否", "不是"}
)

func loginsOf(roster *Roster, err error) ([]Login, error) {
	if err != nil {
		return nil, err
	}
	var diagnostics diagnostic.List
	roster.checkLetterCase(&diagnostics)
	groups, organisations := roster.cellsUnder(classHeadings), roster.cellsUnder(organisationHeadings)
	unofficial := roster.unofficial(&diagnostics)
	logins := make([]Login, len(roster.People))
	for i, person := range roster.People {
		logins[i] = Login{Person: person, Group: filled(groups, i), Organisation: filled(organisations, i)}
		if unofficial != nil {
			logins[i].Unofficial = &unofficial[i]
		}
	}
	return logins, diagnostics.Err()
}

func filled(cells []string, at int) *string {
	if cells == nil || cells[at] == "" {
		return nil
	}
	return &cells[at]
}

// cellsUnder passes over a column that is empty.
func (r *Roster) cellsUnder(headings []string) []string {
	for _, heading := range headings {
		if at := slices.Index(r.header.headings, heading); at >= 0 {
			if cells := cellsOf(r.rows, at); strings.Join(cells, "") != "" {
				return cells
			}
		}
	}
	return nil
}

// unofficial has a value for each person, or is nil if no column tells.
func (r *Roster) unofficial(diagnostics *diagnostic.List) (marks []bool) {
	for _, heading := range unofficialWords {
		// An empty one counts, since the last mark may just have been taken out.
		if at := slices.Index(r.header.headings, heading); at >= 0 {
			return r.marksIn(cellsOf(r.rows, at), append([]string{""}, noWords...), yesWords, diagnostics)
		}
	}
	if cells := r.cellsUnder(officialWords); cells != nil {
		return r.marksIn(cells, yesWords, noWords, diagnostics)
	}
	isUnofficial := func(cell string) bool { return slices.Contains(unofficialWords, normalHeading(cell)) }
	tells := func(cell string) bool {
		return isUnofficial(cell) || slices.Contains(officialWords, normalHeading(cell))
	}
	for _, heading := range kindHeadings {
		if cells := r.cellsUnder([]string{heading}); slices.ContainsFunc(cells, tells) {
			for _, cell := range cells {
				marks = append(marks, isUnofficial(cell))
			}
			return marks
		}
	}
	return nil
}

func (r *Roster) marksIn(cells, official, unofficial []string, diagnostics *diagnostic.List) (marks []bool) {
	for i, cell := range cells {
		says := func(answers, words []string) bool {
			return slices.Contains(answers, strings.ToLower(cell)) || slices.Contains(words, normalHeading(cell))
		}
		isUnofficial := says(unofficial, unofficialWords)
		if !isUnofficial && !says(official, officialWords) {
			diagnostics.Errorf(diagnostic.Place{File: r.path, Line: r.rows[i].number},
				"%.60q does not say whether %s is official; write yes or no, or 是 or 否", cell, r.People[i].ID)
		}
		marks = append(marks, isUnofficial)
	}
	return marks
}

func (r *Roster) checkLetterCase(diagnostics *diagnostic.List) {
	seen := map[string]int{}
	for i, person := range r.People {
		login := strings.ToLower(person.ID)
		first, taken := seen[login]
		if !taken {
			seen[login] = i
			continue
		}
		diagnostics.Errorf(diagnostic.Place{File: r.path, Line: r.rows[i].number},
			"the id %s differs only in letter case from %s in row %d, and would be the same login; "+
				"change one of the two",
			person.ID, r.People[first].ID, r.rows[first].number)
	}
}
