package cli

import (
	"io"

	"github.com/urfave/cli/v2"

	"queenside/judge/internal/format/native"
)

func schemaCommand(c *call) *cli.Command {
	return &cli.Command{
		Name:  "schema",
		Usage: "Print the JSON Schema of a spec, for editors",
		Description: "Save it with `judge schema > spec.schema.json` in the set's root, and start each spec with\n\n" +
			"  # yaml-language-server: $schema=../spec.schema.json",
		Action: c.schema,
	}
}

func (c *call) schema(flags *cli.Context) error {
	if err := arguments(flags, 0, 0); err != nil {
		return err
	}
	_, err := io.WriteString(c.stdout, native.Schema)
	return err
}
