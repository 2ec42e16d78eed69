package roster_test

import (
	"fmt"
	"strings"
	"testing"

	"queenside/judge/internal/format/roster"
)

func told[T any](value *T) string {
	if value == nil {
		return "-"
	}
	return fmt.Sprint(*value)
}

func TestARosterTellsGroupsOrganisationsAndWhoIsUnofficial(t *testing.T) {
	const whole = "7A North true; 7B South false; "
	for list, want := range map[string]string{
		"id,Group,Organization,Unofficial?\na,7A,North,yes\nb,7B,South,\n":        whole,
		"School name;Class;Student ID;Official\nNorth;7A;a;No\nSouth;7B;b;TRUE\n": whole,
		"学号\t班级\t小组\t学校\t是否打星\na\t7A\t1\tNorth\t是\nb\t7B\t2\tSouth\t否\n":          whole,
		"账号,组别,单位,参赛类型\na,7A,North,打星\nb,7B,South,女队\n":                           whole,
		"id,group,class,club,out of competition\na,,7A,North,x\nb,,7B,South,\n":   whole,
		"id,class,status\na,7A,active\nb,,left\n":                                 "7A - -; - - -; ",
		"id,name,unofficial\na,Ann,\n":                                            "- - false; ",
		"id,name,official\na,Ann,\n":                                              "- - -; ",
		"a,Ann\n":                                                                 "- - -; ",
		"id,name,unofficial\na,Ann,maybe\n":                                       `list:2: "maybe" does not say`,
		"id,name,official\na,Ann,x\nb,Bo,\n":                                      `list:3: "" does not say whether b`,
	} {
		logins, err := roster.ReadPasted(list)
		var got string
		for _, l := range logins {
			got += fmt.Sprintf("%s %s %s; ", told(l.Group), told(l.Organisation), told(l.Unofficial))
		}
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q gives %s, want %s", list, got, want)
		}
	}
}
