package roster_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/format/roster"
	"queenside/judge/internal/testkit"
)

func read(t *testing.T, name, content string) string {
	people, err := roster.Read(filepath.Join(testkit.Dir(t, testkit.Files{name: content}), name), blob.Encoding{})
	if err != nil {
		return err.Error()
	}
	return listOf(people)
}

func listOf(logins []roster.Login) string {
	var people []roster.Person
	for _, login := range logins {
		people = append(people, login.Person)
	}
	return fmt.Sprint(people)
}

func TestARosterReadsAsSpreadsheetsSaveIt(t *testing.T) {
	for _, content := range []string{
		"id,name\n007,Ann Li\n7,张三\n",
		"\uFEFFID;NAME\r\n007;Ann Li\r\n;\r\n\r\n7;张三",
		"sep=;\nClass 7, spring;;\n\nNo.;Full name;Student_ID\n1;Ann Li;007\n2;张三;7\n",
		"序号\t姓名\t学号\r1\t Ann  Li \t007\r2\t张三\u3000\t7\r",
		"id, name\n=\"007\", \"Ann Li\"\nid, name\n'7, 张三\n",
		"First name,Last name,Identifier\nAnn,Li,Participant 007\n张三,,Participant 7\n",
		"```csv\nid,name\n---,---\n007,Ann Li\n7,张三\n```\n",
		"Name\nName,Surname,ID number,Username\nAnn,Li,,007\n张三,,,7\n",
		"Student,ID,SIS User ID\n    Points Possible,,\nAnn Li,007,x\n张三,7,y\n",
	} {
		if got := read(t, "r.csv", content); got != "[{007 Ann Li} {7 张三}]" {
			t.Errorf("%q gives %s", content, got)
		}
	}
}

func TestAListOfNamesNeedsNoIDs(t *testing.T) {
	for _, content := range []string{
		"Class 7\nName\nAnn Li\nWu, Bo\n", "Surname;First name\nLi;Ann\nBo;Wu,\n", "Name\n\"Ann Li\"\n\"Wu, Bo\"\n",
	} {
		if got := read(t, "r.csv", content); got != "[{Ann Li Ann Li} {Wu, Bo Wu, Bo}]" {
			t.Errorf("%q gives %s", content, got)
		}
	}
}

func TestABadRosterNamesTheCause(t *testing.T) {
	for content, want := range map[string]string{
		"007,Ann\n": "no header row", "": "no header row", "id,name\n": "nobody below",
		"id,name\n1,\xd5\xc5\n": "--encoding gbk",
		"id,name\n\n1,A\n1,B\n": "r.csv:4: the id 1 is already in row 3", "id,name\n,Ann\n": "r.csv:2: Ann has no id",
		"id\n2.02301E+11\n":                                  "has rounded the id",
		"id,name\n1,\"Bob\n5,Cy\n6,\"Li, Ann\"\n":            "a quote is not closed",
		"id,name,note\n1,Ann,\"so\" she said\n2,Bob,\"a\"\n": "a quote is not closed",
		"id,name\n1,\"Ann\n2,Bob\n":                          "a quote is not closed",
		"Matrikel,Name\n1,Ann\n":                             "with a column of ids",
		"name\nAnn\nAnn\n":                                   "tell the two apart",
	} {
		if got := read(t, "r.csv", content); !strings.Contains(got, want) {
			t.Errorf("%.40q gives %s, want %s", content, got, want)
		}
	}
	if got := read(t, "r.xlsx", "id\n1"); !strings.Contains(got, "cannot be opened as a workbook") {
		t.Errorf("text named .xlsx gives %s", got)
	}
}

func TestAWorkbookKeepsZerosAndDigits(t *testing.T) {
	book := excelize.NewFile()
	_, err := book.NewSheet("Class")
	testkit.Must(t, err)
	for cell, row := range map[string][]any{
		"A1": {"Class 7"}, "B3": {"学号", "姓名"}, "B4": {"007", "Ann"},
		"B5": {8, "Bo"}, "B7": {202301020304, "张三"},
	} {
		testkit.Must(t, book.SetSheetRow("Class", cell, &row))
	}
	padded, err := book.NewStyle(&excelize.Style{CustomNumFmt: new("000")})
	testkit.Must(t, err)
	testkit.Must(t, book.SetCellStyle("Class", "B5", "B5", padded))
	content, err := book.WriteToBuffer()
	testkit.Must(t, err)
	if got := read(t, "R.XLSX", content.String()); got != "[{007 Ann} {008 Bo} {202301020304 张三}]" {
		t.Error(got)
	}
}

func TestARowThatWouldBeMisreadIsRefused(t *testing.T) {
	for content, want := range map[string]string{
		"name,id\nBo Ek,7\nNg, Ada,8\n":                               "r.csv:3: the row has 3 cells, and the header 2",
		"id;name\n7;Ng; Ada\n":                                        "holds ';'",
		"name,id,note\nNg, Ada,8,\nBo Ek,7,x\n":                       "r.csv:2: the row has 4 cells",
		"id,name\nowl,A\nfox,B\nOwl,C\n":                              "4: the id Owl differs only in letter case",
		"Class 7,,\nTunniste,Nimi,Tila\nOsallistuja 4,Ada,x\n":        "[{Osallistuja 4 }]",
		"Nr,Nimi,Tila\npupil3,Ada,x\nguest,Bo,x\npupil4,Cy,x\n":       "no header row",
		"Nr,Nimi,Tila\nguest,Bo,x\npupil4,Cy,x\n":                     "no header row",
		"Identifier,Full name,Grade\nParticipant 4,Ada,\nMean,,7.5\n": "[{4 Ada}]",
		"id,name,mark\npupil4,,\nguest,,\n":                           "[{pupil4 } {guest }]",
		"id,name\n7,Ada,\n8,Bo\n":                                     "[{7 Ada} {8 Bo}]",
		"id,name,note\n7,Ada,,\n8,Bo,x,\n":                            "[{7 Ada} {8 Bo}]",
		"LastName,FirstName,ID\n    Points Possible,,\nNg,Ada,7\n":    "[{7 Ada Ng}]",
	} {
		if got := read(t, "r.csv", content); !strings.Contains(got, want) {
			t.Errorf("%q gives %s, want %s", content, got, want)
		}
	}
}
