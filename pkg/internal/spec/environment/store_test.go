package environment_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEverySpellingOfTheKindSecretMeansNoStore(t *testing.T) {
	for _, kind := range []string{"Secret", "secret", "' SECRET '"} {
		spec := "{secretStore: {kind: " + kind + "}}"
		assert.True(t, prod(t, spec).WithoutStore(), kind)

		child := prod(t, "{extends: base, secretStore: {name: vault}}", named(t, "base", spec))
		assert.False(t, child.WithoutStore(), kind)
	}
}
