package environment

import (
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/pattern"
)

// checkNoCredential refuses an output that would write a password into Git and the manifests.
// Its message never quotes the output.
func checkNoCredential(name string, output *document.Node, log *diaglog.Log) {
	for _, field := range output.Entries() {
		if field.Key != "secret" {
			checkNoCredential(field.Key, field.Value, log)
		}
	}
	for _, item := range output.Elements() {
		checkNoCredential(name, item, log)
	}
	if !output.IsScalar() {
		return
	}
	switch {
	case isCredential(name, output.Text):
		log.Errorf(output.Pos,
			"the output %q is a credential, and this would write it into Git and the manifests", name).
			Hint("keep it in the store, and write {secret: {key: path/in/store, property: " + name + "}}")
	case hasPassword(output.Text):
		log.Errorf(output.Pos,
			"the output %q has a password in it, and this would write that into Git and the manifests", name).
			Hint(`keep it in the store, and write ${storeRef("path/in/store", "password")} in its place; ` +
				"in a URL, put urlEscape(…) around that")
	}
}

// HoldsCredential reports whether a text of that name has a password written out in it.
func HoldsCredential(name, text string) bool { return isCredential(name, text) || hasPassword(text) }

func isCredential(name, text string) bool {
	return credentialName().MatchString(name) && text != "" && !strings.Contains(text, "${")
}

func hasPassword(text string) bool {
	return embeddedPassword().MatchString(expression().ReplaceAllString(text, "$$"))
}

var (
	credentialName = pattern.Lazy(`(?i)^(\w+[_-])?(password|passwd|secret_?key|secret_?access_?key|client_?secret)$`)
	// expression is replaced by one $ before embeddedPassword is looked for.
	expression = pattern.Lazy(`\$\{[^}]*\}`)
	// The forms are user:password@host in a URL or as MySQL has it, Oracle's user/password@host,
	// the signature of a signed URL, and password=… among other pairs.
	embeddedPassword = pattern.Lazy(`(?i)://[^/\s:@]*:(?:[^$/\s]|\$[^@\s])[^/\s]*@` +
		`|^[^/\s:@]+:[^$/\s][^\s]*@(?:tcp|unix)\(` +
		`|oracle:\w+:[^/\s@]+/(?:[^$@\s]|\$[^@\s])[^@\s]*@` +
		`|[?&](?:sig|x-amz-signature|x-goog-signature)=[^$\s&]` +
		`|(?:^|[\s?&;,])(?:\w*password|passwd|pwd|accountkey|sharedaccesskey)\s*=\s*["']?(?:[^$\s&;,"']|\$[^\s&;,"'])`)
)
