package load

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/engine/catalog"
)

// IsProvisionerFile reports whether a file has the name that score-k8s gives to its provisioners.
func IsProvisionerFile(name string) bool {
	stem := strings.TrimSuffix(strings.ToLower(name), strings.ToLower(path.Ext(name)))
	return IsData(name) && strings.HasSuffix(stem, ".provisioners")
}

// provisioners returns the files of provisioners, in order of name, with score-k8s's defaults last.
func (l *loader) provisioners() []catalog.ProvisionerFile {
	var files []catalog.ProvisionerFile
	for _, f := range l.files {
		if f.hasProvisioners && !f.recognised {
			f.recognised = true
			files = append(files, catalog.ProvisionerFile{At: f.start(), Documents: f.documents, Fault: f.fault})
		}
	}
	order := func(file catalog.ProvisionerFile) string {
		name := path.Base(file.At.File)
		if name == "default.provisioners.yaml" {
			return "zz-" + name // as score-k8s init saves it
		}
		return name
	}
	slices.SortStableFunc(files, func(a, b catalog.ProvisionerFile) int { return cmp.Compare(order(a), order(b)) })
	return files
}
