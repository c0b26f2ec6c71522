package diag_test

import (
	"errors"
	"fmt"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/render"
)

func ExampleList() {
	_, err := render.Render(render.Request{Files: map[string][]byte{"score.yaml": []byte(`apiVersion: score.dev/v1b1
metadata: {name: web}
containers:
  main: {imgae: nginx}
`)}})
	if problems, ok := errors.AsType[diag.List](err); ok {
		fmt.Println(problems[0].Position, problems[0].Message)
	}
	// Output: score.yaml:4:10 containers.main has no field "imgae"
}
