package verify

import (
	"encoding/json"
	"errors"
	"strings"

	strictjson "sigs.k8s.io/json"

	"github.com/score-krm/score-krm/pkg/internal/kube/apirules"
)

var jsonWords = strings.NewReplacer("array", "list", "object", "map", "bool", "boolean")

// isTouched reports whether a team has had a hand in the object, through a blueprint or through settings.
func (in *inspection) isTouched() bool { return in.Custom || in.Settings.File != "" }

// hasRules reports whether checkFields applies: the object is touched, and we know its Go type.
func (in *inspection) hasRules() bool {
	schema := in.kind.Schema
	hasSchema := schema != nil && schema.APIVersion == in.Text("apiVersion")
	return in.isTouched() && (hasSchema || in.kind.Spec != nil)
}

// checkFields refuses unknown fields, wrong types and wrong values, as strict validation on the server would.
func (in *inspection) checkFields() {
	encoded, err := json.Marshal(in.Object)
	if err != nil { // a number is not finite, and is written as text
		return
	}
	typed := in.kind.New()
	err = json.Unmarshal(encoded, typed)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		found, _, _ := strings.Cut(mismatch.Value, " ")
		in.refuse("%s cannot be this %s", mismatch.Field, jsonWords.Replace(found))
		return
	}
	if err != nil {
		in.refuse("a field has a value that Kubernetes cannot read, such as a quantity or a time")
		return
	}
	unknown, _ := strictjson.UnmarshalStrict(encoded, typed, strictjson.DisallowUnknownFields)
	for _, problem := range unknown {
		in.refuse("%v", problem)
	}
	for _, problem := range apirules.Check(typed) {
		in.refuse("%s", problem)
	}
}
