package cli_test

import "testing"

func TestSchemaIsPrintedOutsideASet(t *testing.T) {
	u := newUser(t, nil)
	var schema struct {
		Dialect    string `json:"$schema"`
		Properties map[string]struct{ Description string }
	}
	u.judge("schema").wants(0).decode(&schema)
	if schema.Dialect == "" || schema.Properties["cases"].Description == "" {
		t.Errorf("got %+v, want a schema that describes cases", schema)
	}
	u.judge("schema", "--format", "json").wants(0, `"$schema"`)
	u.judge("schema", "sum").wants(2, "usage: judge schema")
}
