package catalog

import (
	"slices"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/engine/provisioner"
)

// ProvisionerFile is a file of score-k8s's provisioners.
type ProvisionerFile struct {
	At        diag.Position
	Documents []*document.Node
	// Fault says why it could not be parsed.
	Fault error
}

// Provisioner is a provider in score-k8s's format. It is named by its uri.
type Provisioner interface {
	provider.Provider
	// Matches reports whether score-k8s would let it serve a resource.
	Matches(resourceType, class, id string) bool
	// Fault says why it cannot be read, or is nil.
	Fault() error
}

// WithProvisioners returns the catalog with the provisioners of some files. Earlier ones are asked first.
func (c *Catalog) WithProvisioners(files []ProvisionerFile) *Catalog {
	larger := *c
	hasBuiltIn := func(resourceType string) bool {
		return (&Catalog{byName: builtIns()}).Serving(resourceType, "") != nil
	}
	for _, file := range files {
		for _, p := range provisioner.Read(file.At, file.Documents, file.Fault, hasBuiltIn) {
			larger.provisioners = append(larger.provisioners, p)
		}
	}
	return &larger
}

// Provisioners returns them all, in the order in which they are asked.
func (c *Catalog) Provisioners() []Provisioner { return c.provisioners }

// FirstProvisioner returns the first one that is wanted, or nil.
func (c *Catalog) FirstProvisioner(wanted func(Provisioner) bool) provider.Provider {
	if i := slices.IndexFunc(c.provisioners, wanted); i >= 0 {
		return c.provisioners[i]
	}
	return nil
}

// HasBlueprintFor reports whether some blueprint provides a type, even if a binding must choose among several.
func (c *Catalog) HasBlueprintFor(resourceType string) bool {
	provides := func(p provider.Provider) bool { return p.Info().Provides.Resource == resourceType }
	return slices.ContainsFunc(c.custom, provides) || c.Serving(resourceType, "") != nil
}
