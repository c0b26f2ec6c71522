package expr

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/ext"
	"cel.dev/cel-go/parser"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
)

// language is CEL with all our functions. It is built once, when an expression first needs it.
type language struct {
	env    *cel.Env
	parser *parser.Parser
}

var loadLanguage = sync.OnceValue(func() language {
	env, err := cel.NewEnv(slices.Concat(
		celExtensions(),
		scoreFunctions(),
		selectorFunctions(),
		kroFunctions(),
		kubernetesFunctions(),
		guardFunctions(),
		[]cel.EnvOption{withAdapter},
	)...)
	if err != nil {
		panic(err)
	}
	// CEL's default parser, from ANTLR, needs many milliseconds to warm up. Its Pratt parser does not.
	pratt, err := parser.NewParser(
		parser.EnablePrattParser(true),
		parser.Macros(env.Macros()...),
		parser.EnableOptionalSyntax(true),
		parser.MaxRecursionDepth(limit.Nesting),
	)
	if err != nil {
		panic(err)
	}
	return language{env: env, parser: pratt}
})

// celExtensions are the libraries that come with CEL.
func celExtensions() []cel.EnvOption {
	return []cel.EnvOption{
		cel.OptionalTypes(),
		ext.TwoVarComprehensions(),
		ext.Lists(ext.ListsMaxRangeSize(limit.Cost / 10)),
		ext.Strings(),
		ext.Bindings(),
		ext.Encoders(),
		ext.Math(),
		ext.Sets(),
		ext.Network(),
	}
}

// IsTypeName reports whether CEL itself defines name.
func IsTypeName(name string) bool {
	switch name {
	case "bool", "bytes", "double", "int", "list", "map", "null_type", "string", "type", "uint":
		return true
	}
	return false
}

// suggestFunction gives a hint for an unknown function. It leaves out operators such as _+_, and hidden functions.
func suggestFunction(name string) string {
	var known []string
	for candidate := range loadLanguage().env.Functions() {
		if !strings.ContainsAny(candidate, "@_") {
			known = append(known, candidate)
		}
	}
	known = append(known, "peer") // a macro, so not among the functions
	if nearest := hints.Nearest(name, known); nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "docs/platform/blueprints.md lists the functions"
}
