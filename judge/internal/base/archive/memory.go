package archive

import "bytes"

// ListZip lists a zip that is in memory. An error's text follows the zip's name in a sentence.
func ListZip(content []byte) ([]Entry, error) {
	return new(Reader).listZip(bytes.NewReader(content), int64(len(content)), innerLimits)
}
