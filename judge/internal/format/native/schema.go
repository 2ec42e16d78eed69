package native

import _ "embed" // for Schema

// Schema is the JSON Schema of a spec, for editors. The loader does not use it:
// a schema sees neither the characters typed nor the other files.
//
//go:embed schema.json
var Schema string
