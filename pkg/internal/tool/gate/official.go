package gate

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"
	official "github.com/score-spec/score-go/schema"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
)

var officialSchema = sync.OnceValue(func() *jsonschema.Schema {
	return jsonschema.MustCompileString("score.json", official.ScoreSchemaV1b1)
})

// breach is one way in which a file departs from the official schema.
type breach struct {
	at      diag.Position
	message string
}

// noteIfUnofficial says when other Score tools would refuse a file, which we read more generously.
func noteIfUnofficial(root *document.Node, log *diaglog.Log) {
	if root.Get("kind") != nil { // a Workload resource is no Score file
		return
	}
	breaches := breachesOf(root)
	if len(breaches) == 0 {
		return
	}
	first := slices.MinFunc(breaches, func(a, b breach) int {
		return cmp.Or(cmp.Compare(a.at.Line, b.at.Line), cmp.Compare(a.at.Column, b.at.Column),
			cmp.Compare(a.message, b.message))
	})
	log.Notef(first.at, "this file does not pass Score's official schema, so score-compose and score-k8s refuse it").
		Hint(first.message)
}

func breachesOf(root *document.Node) []breach {
	fields, _ := root.Value().(map[string]any)
	// Those tools first rewrite the older forms, such as a list of files.
	if _, err := official.ApplyCommonUpgradeTransforms(fields); err != nil {
		return []breach{{root.Pos, err.Error()}}
	}
	fault, failed := errors.AsType[*jsonschema.ValidationError](officialSchema().Validate(fields))
	if !failed {
		return nil
	}
	return causesOf(fault, root)
}

// causesOf returns the deepest faults. Of a value that fits none of its forms, the shallow ones only name other forms.
func causesOf(fault *jsonschema.ValidationError, root *document.Node) []breach {
	if len(fault.Causes) == 0 {
		path := pointerSteps(fault.InstanceLocation)
		message := fmt.Sprintf("%s: %s", cmp.Or(strings.Join(path, "."), "at the top"), fault.Message)
		return []breach{{root.Locate(path...), message}}
	}
	causes := fault.Causes
	if strings.HasSuffix(fault.KeywordLocation, "/oneOf") {
		causes = causes[len(causes)-1:] // the schema lists the current form last
	}
	var breaches []breach
	for _, cause := range causes {
		breaches = append(breaches, causesOf(cause, root)...)
	}
	return breaches
}

// pointerSteps splits a JSON pointer.
func pointerSteps(pointer string) []string {
	steps := strings.Split(pointer, "/")[1:]
	for i, step := range steps {
		unescaped, _ := url.PathUnescape(step) // the library has escaped it
		steps[i] = strings.NewReplacer("~1", "/", "~0", "~").Replace(unescaped)
	}
	return steps
}
