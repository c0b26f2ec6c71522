package schemagen

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
)

// Folder is where init puts the schemas.
const Folder = ".schemas"

const (
	titlePrefix = "score-krm "
	// pathsKey holds the paths that a schema was made from, so that check can make it again.
	pathsKey = "x-score-krm-paths"
)

// Stored is a schema that was written earlier.
type Stored struct {
	Name  string
	Paths []string

	content jsonObject
}

// ReadStored reports false for a file that is not one of our schemas.
func ReadStored(text []byte) (Stored, bool) {
	text = document.UTF8(text)
	var stored Stored
	if !bytes.Contains(text, []byte(`"`+titlePrefix)) || json.Unmarshal(text, &stored.content) != nil {
		return Stored{}, false
	}
	name, isOurs := strings.CutPrefix(stored.content.Text("title"), titlePrefix)
	stored.Name = name
	stored.Paths = stored.content.Texts(pathsKey)
	return stored, isOurs && slices.Contains(Names(), name)
}

// Equals compares values and not text, since editors and Git reformat JSON.
func (s Stored) Equals(schema []byte) bool {
	var other jsonObject
	return json.Unmarshal(schema, &other) == nil && reflect.DeepEqual(s.content, other)
}
