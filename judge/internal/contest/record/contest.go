package record

// StoredContest is one that a site's data holds, whether or not it is being served.
type StoredContest struct {
	// ID is empty in data from before sites, until that is first served.
	ID string `json:"id"`
	// File is the name of the one that it was last served with, or empty for practice without one.
	File string `json:"file"`
	// FileDigest is that file's, or empty.
	FileDigest  string `json:"-"`
	Submissions int    `json:"submissions"`
}
