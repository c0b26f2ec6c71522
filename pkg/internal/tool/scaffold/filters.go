package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/pattern"
	"github.com/score-krm/score-krm/pkg/internal/tool/nunjucks"
)

// filters returns Nunjucks' filters, and the four that Backstage adds.
func filters() map[string]nunjucks.Filter {
	all := nunjucks.Filters()
	all["parseRepoUrl"] = parseRepoURL
	all["projectSlug"] = projectSlug
	all["parseEntityRef"] = parseEntityRef
	all["pick"] = pick
	return all
}

// repoLocation matches what Backstage's repository picker gives. Its groups are the host and the query.
var repoLocation = pattern.Lazy(`^([A-Za-z0-9.-]+(?::[1-9][0-9]*)?)/?\?([^#\s]*)$`)

// repoParts are the parts of that query, in Backstage's order.
var repoParts = []string{"owner", "repo", "organization", "workspace", "project"}

// neededParts has what Backstage asks for beside repo, on the hosts that it knows without being told.
var neededParts = map[string][]string{
	"github.com":    {"owner"},
	"bitbucket.org": {"workspace", "project"},
	"dev.azure.com": {"project"},
}

func parseRepoURL(input nunjucks.Value, args []nunjucks.Value) (nunjucks.Value, error) {
	return repository(input, args)
}

func repository(input nunjucks.Value, args []nunjucks.Value) (nunjucks.Object, error) {
	const hint = "write it as Backstage does, such as 'github.com?owner=acme&repo=shop'"
	text, err := nunjucks.Text(input)
	if err != nil {
		return nil, err
	}
	if err := nunjucks.CheckArguments(args, 0, 0); err != nil {
		return nil, err
	}
	// The messages leave out the text, since a URL may have a token in it.
	malformed := hints.Add(errors.New("this value is not the location of a repository"), hint)
	found := repoLocation().FindStringSubmatch(text)
	if found == nil {
		return nil, malformed
	}
	query, err := url.ParseQuery(found[2])
	if err != nil {
		return nil, malformed
	}
	host := strings.TrimSuffix(strings.ToLower(found[1]), ":443")
	for _, part := range append([]string{"repo"}, neededParts[host]...) {
		if query.Get(part) == "" {
			return nil, hints.Add(fmt.Errorf("the location of the repository has no %s", part), hint)
		}
	}
	parts := nunjucks.Object{{Name: "host", Value: host}}
	for _, part := range repoParts {
		if query.Has(part) {
			parts = append(parts, nunjucks.Field{Name: part, Value: strings.Trim(query.Get(part), "/")})
		}
	}
	return parts, nil
}

func projectSlug(input nunjucks.Value, args []nunjucks.Value) (nunjucks.Value, error) {
	parts, err := repository(input, args)
	if err != nil {
		return nil, err
	}
	owner, hasOwner := parts.Get("owner").(string)
	if !hasOwner {
		return nil, errors.New("projectSlug needs a repository that has an owner")
	}
	return fmt.Sprintf("%s/%s", owner, parts.Get("repo")), nil
}

// entityRef matches [kind:][namespace/]name.
var entityRef = pattern.Lazy(`^(?:([^:/]+):)?(?:([^:/]+)/)?([^:/]+)$`)

// parseEntityRef may be given {defaultKind, defaultNamespace}.
func parseEntityRef(input nunjucks.Value, args []nunjucks.Value) (nunjucks.Value, error) {
	text, err := nunjucks.Text(input)
	if err != nil {
		return nil, err
	}
	if err := nunjucks.CheckArguments(args, 0, 1); err != nil {
		return nil, err
	}
	var defaults nunjucks.Object
	if len(args) == 1 {
		defaults, _ = args[0].(nunjucks.Object)
	}
	defaultKind, _ := defaults.Get("defaultKind").(string)
	defaultNamespace, _ := defaults.Get("defaultNamespace").(string)
	found := entityRef().FindStringSubmatch(text)
	if found == nil || cmp.Or(found[1], defaultKind) == "" {
		return nil, hints.Add(fmt.Errorf("%q is not a reference to an entity", text),
			"write it as KIND:NAMESPACE/NAME, such as group:default/payments")
	}
	return nunjucks.Object{
		{Name: "kind", Value: cmp.Or(found[1], defaultKind)},
		{Name: "namespace", Value: cmp.Or(found[2], defaultNamespace, "default")},
		{Name: "name", Value: found[3]},
	}, nil
}

func pick(input nunjucks.Value, args []nunjucks.Value) (nunjucks.Value, error) {
	if err := nunjucks.CheckArguments(args, 1, 1); err != nil {
		return nil, err
	}
	object, isObject := input.(nunjucks.Object)
	if !isObject {
		_, err := nunjucks.Text(input)
		return nil, cmp.Or(err, errors.New("pick needs an object, such as parseRepoUrl gives"))
	}
	name, err := nunjucks.Text(args[0])
	picked := object.Get(name)
	if _, isMissing := picked.(nunjucks.Undefined); isMissing { // Backstage fails on it too
		return nil, cmp.Or(err, fmt.Errorf("there is no %q to pick", name))
	}
	return picked, err
}
