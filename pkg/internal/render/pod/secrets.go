package pod

import (
	"cmp"
	"path"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/value"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// secretSet is what one ExternalSecret fetches from the store, and the templates that it fills with that.
type secretSet struct {
	fetched   map[string]value.StoreSecret
	templates map[string]string
}

func secretsName(workload string) string { return workload + "-secrets" }

// locate returns the Secret and the key at which a pod finds a secret.
func (s *secretSet) locate(workload string, secret value.Part) value.ClusterSecret {
	stored, inStore := secret.(value.StoreSecret)
	if !inStore {
		inCluster, _ := secret.(value.ClusterSecret)
		return inCluster
	}
	key := s.fetch(stored)
	if stored.URLEscaped {
		key += "_escaped"
		s.addTemplate(key, value.Text{stored})
	}
	return value.ClusterSecret{Name: secretsName(workload), Key: key}
}

func (b *builder) locateOtherSecrets() {
	if len(b.Secrets) > 0 {
		b.pod.Secrets = map[value.Part]value.ClusterSecret{}
	}
	for _, secret := range b.Secrets {
		b.pod.Secrets[secret] = b.locateSecret(secret)
	}
}

// fetch returns the secret's key. It depends on the path, so that pods restart when the path changes.
func (s *secretSet) fetch(secret value.StoreSecret) string {
	secret.URLEscaped = false
	name := identifier(cmp.Or(secret.Property, path.Base(secret.Key)))
	key := name + "_" + manifest.Hash(secret.Key, secret.Property)
	if secret.Decoding != "" {
		key += "_" + strings.ToLower(secret.Decoding)
	}
	if s.fetched == nil {
		s.fetched = map[string]value.StoreSecret{}
		s.templates = map[string]string{}
	}
	s.fetched[key] = secret
	return key
}

// addTemplate writes text as a Go template, for External Secrets to fill in.
func (s *secretSet) addTemplate(key string, text value.Text) {
	var template strings.Builder
	for _, part := range text {
		switch part := part.(type) {
		case value.Literal:
			escaped := strings.ReplaceAll(string(part), "{{", `{{ "{{" }}`)
			if before, open := strings.CutSuffix(escaped, "{"); open { // it would join the next action's braces
				escaped = before + `{{ "{" }}`
			}
			template.WriteString(escaped)
		case value.StoreSecret:
			template.WriteString("{{ ." + s.fetch(part))
			if part.URLEscaped {
				template.WriteString(` | urlquery | replace "+" "%20"`)
			}
			template.WriteString(" }}")
		}
	}
	s.templates[key] = template.String()
}

// identifier makes text fit for a Secret's key, a template's field and a variable's name.
func identifier(text string) string {
	const longest = 40
	clean := strings.Map(func(r rune) rune {
		if isAlphanumeric(r) {
			return r
		}
		return '_'
	}, text)
	if clean == "" || clean[0] <= '9' { // it cannot start with a digit
		clean = "_" + clean
	}
	return clean[:min(len(clean), longest)]
}

func isAlphanumeric(r rune) bool {
	return (r >= 'a' && r <= 'z') || (r >= 'A' && r <= 'Z') || (r >= '0' && r <= '9')
}
