package cli_test

import (
	"strings"
	"testing"

	"queenside/judge/internal/testkit"
)

func TestVerifyHoldsCasesToTheDeclaration(t *testing.T) {
	const spec = roomy + "input:\n- n: 1..3\ngroups: [{name: small, points: 1, where: {n: 1..2}}, {name: rest, points: 1}]\n" +
		"cases:\n- {group: small, stdin: 1, stdout: 2}\n- {group: rest, name: x}\n"
	u := newSetter(t, spec, files{"testcases/p/x.in": "4\n", "testcases/p/x.out": "8\n"})
	u.finds(1, "error testcases/p/x.in:1: the input of the case x breaks its declaration at line 1, column 1: n is 4, above its upper bound 3")
	u.write(files{"testcases/p/x.in": "2\r\n", "testcases/p/x.out": "4\n"})
	u.finds(0, "warning problems/p.yaml:3: no case reaches the upper bound of n, 3")
	u.write(files{"problems/p.yaml": spec + "- {group: small, stdin: 3, stdout: 6}"})
	u.finds(1, "error problems/p.yaml:8: the case 3 does not belong to the group small: at line 1, column 1: n is 3, above its upper bound 2")
	u.write(files{"problems/p.yaml": spec + "- {group: rest, stdin: 3, stdout: 6}"})
	u.judge("verify", "--strict").wants(0, "the cases cover the whole input space")
	u.write(files{"problems/p.yaml": strings.Replace(spec, "{n: 1..2}", "{m: 1..2}", 1)})
	u.finds(1, `error problems/p.yaml:4: the input has no value "m"`)
}

func TestRandomCasesMeetTheirGroupAndTheValidator(t *testing.T) {
	u := newSetter(t, roomy+"input: [{n: 1..1e6}]\nvalidator: odd.sh\ngroups: [{name: g, points: 1, where: {n: 500..900}}]\n"+
		`cases: [{name: "r{}", group: g, random: {count: 2, seed: 7}}, {name: top, group: g, random: {where: {n: 899..n2}}}]`, files{"odd.sh": shell("read n; [ $((n % 2)) = 1 ]")})
	u.judge("generate").wants(2, `unknown name "n2"`)
	u.write(files{"problems/p.yaml": strings.Replace(u.read("problems/p.yaml"), "n2", "1000", 1)})
	u.judge("generate").wants(0)
	u.lists(generated, "r7.in", "r7.out", "r8.in", "r8.out", "top.in", "top.out")
	u.holds(files{generated + "top.in": "899\n"})
	u.changesNothing("generate", "--no-cache").wants(0)
	u.judge("verify").wants(0)
}

func TestAValidatorThatRefusesEveryRandomInputIsReported(t *testing.T) {
	testkit.Slow(t)
	u := newSetter(t, roomy+"input: [{n: 1..1e6}]\nvalidator: none.sh\ncases: [{random: 1}]", files{"none.sh": shell("exit 1")})
	u.changesNothing("generate").wants(1, "refused 300 random inputs")
}
