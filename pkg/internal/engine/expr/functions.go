package expr

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/value"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// scoreFunctions are the functions that this project adds to CEL.
func scoreFunctions() []cel.EnvOption {
	return []cel.EnvOption{
		global("secretRef", secretRef, text, text),
		global("storeRef", storeRef, text),
		global("storeRef", storeRef, text, text),
		global("storeRef", storeRef, text, text, text),
		global("configMapRef", configMapRef, text, text),
		global("podField", podField, text),
		global("urlEscape", urlEscape, dyn),
		global("safeName", safeName, text, integer),
		global("omitEmpty", omitEmpty, dyn),
		global("fail", fail, text),
		global("fail", fail, text, text),
		global("suggest", suggest, text, dyn),
		global("@peer", peer, dyn, text),
		global("@peer", peer, dyn, text, text),
		cel.Macros(cel.GlobalVarArgMacro("peer", expandPeer)),
	}
}

func secretRef(args ...ref.Val) ref.Val {
	secret := value.ClusterSecret{Name: textOf(args[0]), Key: textOf(args[1])}
	if secret.Name == "" || secret.Key == "" {
		return types.NewErr("secretRef needs the name of a Secret and a key in it")
	}
	return opaque[value.Text]{value.Text{secret}}
}

func storeRef(args ...ref.Val) ref.Val {
	secret := value.StoreSecret{Key: textOf(args[0]), Property: optionalText(args, 1)}
	if secret.Key == "" {
		return types.NewErr("storeRef needs a key")
	}
	decoding := cmp.Or(optionalText(args, 2), "None")
	if !slices.Contains(value.Decodings, decoding) {
		return types.NewErr("storeRef's decoding must be one of %s", strings.Join(value.Decodings, ", "))
	}
	return opaque[value.Text]{value.Text{secret.Decoded(decoding)}}
}

func configMapRef(args ...ref.Val) ref.Val {
	key := value.ConfigKey{Name: textOf(args[0]), Key: textOf(args[1])}
	if key.Name == "" || key.Key == "" {
		return types.NewErr("configMapRef needs the name of a ConfigMap and a key in it")
	}
	return opaque[value.Text]{value.Text{key}}
}

func podField(args ...ref.Val) ref.Val {
	field, err := value.ParsePodField(textOf(args[0]))
	if err != nil {
		return types.WrapErr(err)
	}
	return opaque[value.Text]{value.Text{field}}
}

func urlEscape(args ...ref.Val) ref.Val {
	data, err := toData(args[0])
	if err != nil {
		return types.WrapErr(err)
	}
	parts, err := value.Of(data)
	if err != nil {
		return types.WrapErr(err)
	}
	var escaped value.Text
	for _, part := range parts {
		if literal, ok := part.(value.Literal); ok {
			// QueryEscape writes a space as +, which only means a space in a query.
			escaped = append(escaped, value.Literal(strings.ReplaceAll(url.QueryEscape(string(literal)), "+", "%20")))
			continue
		}
		stored, isStored := part.(value.StoreSecret)
		if !isStored || stored.URLEscaped {
			const message = "%s cannot be escaped: only its ExternalSecret can escape a secret, and only once"
			return types.NewErr(message, part)
		}
		stored.URLEscaped = true
		escaped = append(escaped, stored)
	}
	return adapter{}.NativeToValue(escaped.Data())
}

func safeName(args ...ref.Val) ref.Val {
	if intOf(args[1]) < manifest.MinNameLimit {
		return types.NewErr("safeName needs a limit of at least %d", manifest.MinNameLimit)
	}
	return types.String(manifest.SafeName(textOf(args[0]), intOf(args[1])))
}

func omitEmpty(args ...ref.Val) ref.Val {
	val := unwrapOptional(args[0])
	if sized, ok := val.(traits.Sizer); ok && sized.Size() == types.IntZero {
		return opaque[Omitted]{}
	}
	return val
}

func fail(args ...ref.Val) ref.Val {
	return types.WrapErr(&Refusal{Message: textOf(args[0]), Hint: optionalText(args, 1)})
}

func suggest(args ...ref.Val) ref.Val {
	names, isIterable := args[1].(traits.Iterable) // a list, or the keys of a map
	if !isIterable || sizeOf(args[1]) > hints.MostNames {
		return types.String("")
	}
	var known []string
	for it := names.Iterator(); it.HasNext() == types.True; {
		known = append(known, textOf(it.Next()))
	}
	return types.String(hints.Suggest(textOf(args[0]), known))
}

// expandPeer turns peer(name) into @peer(@scope, name). One program serves every workload, so the function
// has to be told whose scope to ask.
func expandPeer(factory cel.MacroExprFactory, _ ast.Expr, args []ast.Expr) (ast.Expr, *common.Error) {
	return factory.NewCall("@peer", append([]ast.Expr{factory.NewIdent(scopeVariable)}, args...)...), nil
}

func peer(args ...ref.Val) ref.Val {
	scope, _ := args[0].(opaque[Scope])
	return resultOf(scope.inner.Peer(textOf(args[1]), optionalText(args, 2)))
}
