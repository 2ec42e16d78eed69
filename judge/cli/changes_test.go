package cli_test

// What happens to a contest when its organiser changes it, or makes a slip.

import (
	"os"
	"testing"
)

func TestAResultNeverLandsOnASubmissionOfARestoredBackup(t *testing.T) {
	s := serve(t, openPractice, nil, "--workers-listen=127.0.0.1:0", "--no-local-worker")
	machine, token, ann := newUser(t, nil), s.account("w", "--role=worker").Token, s.account("ann")
	s.judge("backup", "copy").wants(0)
	// The program is right, and waits for the word to go on.
	gate := machine.dir + "/go-on"
	machine.background(machine.command("worker", s.ready.Workers, "--token", token, "-j1", "--sandbox=none"))
	before := s.visitor(ann)
	before.submit("import os, time\nwhile not os.path.exists('" + gate + "'): time.sleep(0.01)\n" + sumPython)
	before.awaits("/api/v1/submissions/1", `"judging"`)

	s.stop(os.Kill)
	s.args = append(s.args, "--data=copy")
	s.start()
	after := s.visitor(ann)
	id := after.submit("print(0)")
	machine.write(files{"go-on": ""})
	after.gets(id, "WA")
}

func TestICPCHidesPartialPointsAndOtherRulesOutdateThem(t *testing.T) {
	const spec = roomy + "cases: [{stdin: 1 2, stdout: 3}, {stdin: 2 2, stdout: 4}, {stdin: 0 3, stdout: 3}, {stdin: 3 0, stdout: 3}]"
	s := serve(t, running("icpc"), files{"problems/sum.yaml": spec})
	ann, jury := s.join("ann"), s.visitor(s.ready.Jury)
	ann.gets(ann.submit("print(3)"), "WA")
	ann.gets(ann.submit(sumPython), "AC")
	ann.get("/api/v1/submissions/1").wants(200, `"score":0`, `"outdated":false`)
	ann.get("/submissions/1").wants(200).lacks(" 25<", "worker")

	s.restartWith(running("ioi"))
	ann.get("/api/v1/submissions/1").wants(200, `"outdated":true`)
	jury.post(jury.rejudges(1, "outdated", "yes") + "/apply").wants(303)
	ann.get("/api/v1/submissions/1").wants(200, `"score":75`, `"outdated":false`)
	jury.get("/submissions/1").wants(200, "Judged by the worker local")
	jury.get("/jury/rejudges/1").wants(200, "started by jury")
}

func TestOneBrokenProblemDoesNotHoldUpTheOthers(t *testing.T) {
	s := serve(t, openPractice, files{"problems/other.yaml": sumSpec})
	jury := s.visitor(s.ready.Jury)
	s.write(files{"problems/other.yaml": "cases: ["})
	jury.awaits("/jury", "other.yaml")
	s.write(files{"problems/sum.yaml": "title: Mended\n" + roomy + "cases: [{stdin: 1, stdout: 7}]"})
	jury.awaits("/api/v1/contest", "Mended")
	jury.gets(jury.submit("print(7)"), "AC")
	jury.get("/problems/other").wants(200)
}

func TestAContestIsNotOpenedByLeavingItsFileOut(t *testing.T) {
	s := serve(t, running("oi"), nil)
	s.stop(os.Interrupt)
	s.judge("serve", "--listen=127.0.0.1:0").wants(2, "holds the contest of contest.yaml")
}
