package render_test

import (
	"fmt"
	"testing/fstest"

	"github.com/score-krm/score-krm/pkg/render"
)

func ExampleRender() {
	files := fstest.MapFS{"web/score.yaml": {Data: []byte(`
apiVersion: score.dev/v1b1
metadata: {name: web}
containers:
  main: {image: nginx}
resources:
  db: {type: postgres}
`)}}
	result, err := render.Render(render.Request{FS: files, Inputs: []string{"web"}, Namespace: "shop"})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, object := range result.Objects {
		fmt.Println(object.Kind, object.Namespace, object.Name)
	}
	// Output:
	// ServiceAccount shop web
	// Deployment shop web
	// Cluster shop web-db
}
