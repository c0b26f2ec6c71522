package load

import (
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/spec/apigroup"
)

// LockName is the file that pins a folder of vendored blueprints.
const LockName = "blueprints.lock.yaml"

// Lock says where a folder's files came from, and what each holds.
type Lock struct {
	APIVersion string `json:"apiVersion" shape:"required=true enum=score-krm.dev/v1alpha1"`
	Kind       string `json:"kind" shape:"required=true enum=BlueprintLock"`
	Metadata   struct {
		Name        string            `json:"name"`
		Annotations map[string]string `json:"annotations"`
	} `json:"metadata" open:"true"`
	Spec struct {
		Source   string            `json:"source" shape:"required=true" doc:"What was asked for."`
		Revision string            `json:"revision" doc:"The commit or manifest digest that it stood for."`
		Files    map[string]string `json:"files" shape:"required=true" doc:"The SHA-256 digest of each file."`
		Packages map[string]Origin `json:"packages" doc:"What was fetched for a Platform's bindings, by folder."`
	} `json:"spec" shape:"required=true"`
}

// Origin is where a package came from.
type Origin struct {
	Source   string `json:"source" shape:"required=true" doc:"Its place in a registry."`
	Revision string `json:"revision" doc:"The commit or manifest digest that it stood for."`
}

// LockShape reads and writes a Lock.
var LockShape = shape.For[Lock]()

// ParseLock reads a lock file.
func ParseLock(name string, text []byte) (Lock, error) {
	var log diaglog.Log
	documents, err := document.Parse(name, text)
	log.Collect(err)
	if len(documents) != 1 {
		log.Errorf(diag.Position{File: name, Line: 1}, "a lock file holds one %s", apigroup.LockKind)
		return Lock{}, log.Err()
	}
	lock, err := LockShape.Decode(documents[0], "")
	log.Collect(err)
	for file := range lock.Spec.Files {
		if !fs.ValidPath(file) || strings.Contains(file, `\`) {
			log.Errorf(documents[0].Locate("spec", "files", file), "%q is not a path inside the lock's folder", file)
		}
	}
	return lock, log.Err()
}

// Digest returns what a lock records for a file. Line ends do not count, since Git may change them.
func Digest(data []byte) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(string(data), "\r\n", "\n")))
	return "sha256:" + hex.EncodeToString(sum[:])
}
