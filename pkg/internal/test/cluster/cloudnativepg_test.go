//go:build cluster

package cluster

import (
	"os"
	"regexp"
	"runtime"
	"strings"
	"sync"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// CloudNativePG is the real operator, with its webhook. tools/cloudnative-pg pins its version.

const cloudNativePGImage = "localhost/score-krm-cloudnative-pg:1"

// withCloudNativePG puts the operator where it looks for itself, in order to copy itself into each server's pod.
func withCloudNativePG(base v1.Image) (v1.Image, error) {
	program := "/operator/manager_" + runtime.GOARCH
	files := layer{}
	files.addLink("/manager", program)
	if err := files.addFile(program, *cnpgProgram); err != nil {
		return nil, err
	}
	return files.onto(base, v1.Config{User: "10001", WorkingDir: "/"})
}

func needsCloudNativePG(object manifest.Object) bool {
	return strings.HasPrefix(object.Text("apiVersion"), "postgresql.cnpg.io/")
}

// startCloudNativePG installs the operator for the first test that needs it, and waits until its webhook answers.
var startCloudNativePG = sync.OnceValue(func() error {
	release, err := os.ReadFile(*cnpgRelease)
	if err != nil {
		return err
	}
	objects := regexp.MustCompile(`\S+/cloudnative-pg:\d\S+`).ReplaceAllString(string(release), cloudNativePGImage)
	objects = strings.NewReplacer(
		"imagePullPolicy: Always", "imagePullPolicy: Never",
		"cpu: 100m\n            memory: 200Mi", "memory: 500Mi", // with a tenth of a core, it makes certificates slowly
		"- --leader-elect", "- --leader-elect=false", // on a busy machine it would lose its lease, and exit
	).Replace(objects)
	if _, err := kubectl(objects, "apply", "--server-side", "--force-conflicts", "--filename=-"); err != nil {
		return err
	}
	const server = `{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: a},
  spec: {storage: {size: 1Gi}}}`
	return await(func() error {
		_, err := kubectl("---\n"+server, "create", "--dry-run=server", "--filename=-")
		return err
	})
})
