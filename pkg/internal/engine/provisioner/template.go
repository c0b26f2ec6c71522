package provisioner

import (
	"errors"
	"strconv"
	"strings"
	"text/template"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/pattern"
)

// goTemplate is one of a provisioner's templates.
type goTemplate struct {
	name, source string
	// at is where its text starts.
	at     diag.Position
	parsed *template.Template
	// functions are the names that it calls.
	functions map[string]bool
}

// templates are in the order in which they run.
type templates struct{ init, state, shared, outputs, manifests *goTemplate }

func (p *Provisioner) parseTemplates() (templates, error) {
	var log diaglog.Log
	parse := func(name, source string) *goTemplate {
		t := &goTemplate{name: name, source: source, at: p.node.Locate(name)}
		if strings.HasSuffix(source, "\n") || strings.Contains(strings.TrimSpace(source), "\n") {
			t.at = diag.Position{File: t.at.File, Line: t.at.Line + 1} // a block starts below its |
		}
		if err := t.parse(); err != nil {
			at, cause := t.locate(err)
			log.Errorf(at, "the template %s cannot be read: %v", name, cause)
		}
		return t
	}
	parsed := templates{
		init:      parse("init", p.Init),
		state:     parse("state", p.State),
		shared:    parse("shared", p.Shared),
		outputs:   parse("outputs", p.Outputs),
		manifests: parse("manifests", p.Manifests),
	}
	return parsed, log.Err()
}

func (t *goTemplate) parse() (err error) {
	t.parsed, err = template.New(t.name).Funcs(knownFunctions()).Parse(strings.TrimSpace(t.source))
	if err == nil {
		t.functions = instrument(t.parsed)
	}
	return err
}

// print runs the template, with a meter on everything that could take time or memory.
func (t *goTemplate) print(data *input, draws *draws, meter *meter) (string, error) {
	if strings.TrimSpace(t.source) == "" {
		return "", nil
	}
	own, err := t.parsed.Clone()
	if err != nil {
		return "", err
	}
	functions := meter.hooks()
	for name := range t.functions {
		if function := functionNamed(name, draws); function != nil {
			functions[name] = meter.wrap(name, function)
		}
	}
	out := &meteredText{meter: meter}
	err = own.Funcs(functions).Execute(out, data)
	return out.text.String(), err
}

// errorPrefix matches how text/template starts a message: with the template's name, the line and the action.
var errorPrefix = pattern.Lazy(`(?s)^template: [^:]*:(\d+)(?::\d+)?: (?:executing ".*?" at <.*?>: )?`)

// locate takes the line out of an error of text/template's.
func (t *goTemplate) locate(err error) (at diag.Position, cause error) {
	at = t.at
	message := err.Error()
	if match := errorPrefix().FindStringSubmatch(message); match != nil {
		line, _ := strconv.Atoi(match[1])
		trimmed := t.source[:len(t.source)-len(strings.TrimLeft(t.source, " \t\r\n"))]
		at = diag.Position{File: at.File, Line: at.Line + strings.Count(trimmed, "\n") + line - 1}
		message = strings.TrimPrefix(message, match[0])
	}
	if own, isOwn := errors.AsType[ownError](err); isOwn {
		return at, own.error
	}
	return at, errors.New(strings.TrimPrefix(message, "error calling fail: "))
}

// ownError is a failure whose message needs none of text/template's additions.
type ownError struct{ error }
