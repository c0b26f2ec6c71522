package model

import (
	"github.com/score-krm/score-krm/pkg/internal/spec/platspec"
)

// Capability is what became of one capability of a Platform, in one of its environments.
type Capability struct {
	Site platspec.Site
	// Choice says which binding serves it, and why no other does.
	Choice platspec.Choice
	Part
}
