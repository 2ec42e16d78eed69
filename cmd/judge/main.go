// Command judge is Queenside's command line. Run it without arguments for help.
package main

import (
	"os"

	"queenside/judge/cli"
	"queenside/problems"
	"queenside/reference"
	"queenside/testcases"
)

func main() {
	os.Exit(cli.Main(problems.Files, testcases.Files, reference.Files))
}
