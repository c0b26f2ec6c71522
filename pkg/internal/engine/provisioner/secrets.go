package provisioner

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/value"
)

// Inside a template a secret is text between these marks: a Secret's name, an underscore and a key.
// The marks exist only there. What comes in is refused if it has them, and what goes out becomes a value.Text.
const (
	markStart = "🔐💬"
	markEnd   = "💬🔐"
	// givenName takes the place of a Secret's name for a secret that came in a param. Its key is a number.
	givenName = "#"
)

// secretError says what a provisioner does to make a secret's value.
type secretError string

func (e secretError) Error() string {
	return string(e) + ", and a password in the output would be in Git"
}

func encodeSecretRef(name, key string) string { return markStart + name + "_" + key + markEnd }

func hasMark(text string) bool { return strings.Contains(text, markStart) }

// givenSecrets are those in a resource's params.
type givenSecrets []value.Part

// encode writes text that has secrets as a template sees it.
func (g *givenSecrets) encode(text value.Text) string {
	var encoded strings.Builder
	for _, part := range text {
		if literal, isLiteral := part.(value.Literal); isLiteral {
			encoded.WriteString(string(literal))
			continue
		}
		if !slices.Contains(*g, part) {
			*g = append(*g, part)
		}
		encoded.WriteString(encodeSecretRef(givenName, strconv.Itoa(slices.Index(*g, part))))
	}
	return encoded.String()
}

var errBadMark = errors.New("a reference to a secret has no name or no key; write it with encodeSecretRef NAME KEY")

// decode is the reverse of encode, and also reads the references that a template has made.
func (g *givenSecrets) decode(encoded string) (value.Text, error) {
	var text value.Builder
	for {
		before, rest, found := strings.Cut(encoded, markStart)
		text.WriteString(before)
		if !found {
			return text.Text(), nil
		}
		reference, after, closed := strings.Cut(rest, markEnd)
		name, key, _ := strings.Cut(reference, "_")
		number, err := strconv.Atoi(key)
		switch {
		case name == givenName && err == nil && number >= 0 && number < len(*g):
			text.Write(value.Text{(*g)[number]})
		case !closed || name == "" || name == givenName || key == "":
			return nil, errBadMark
		default:
			text.Write(value.Text{value.ClusterSecret{Name: name, Key: key}})
		}
		encoded = after
	}
}
