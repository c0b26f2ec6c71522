package manifest

import "strings"

// FileNames gives each object a file name of its own, which is valid on every system.
func FileNames(objects []Rendered) []string {
	const longest = 150
	names := make([]string, len(objects))
	taken := map[string]bool{}
	for i, object := range objects {
		name := strings.TrimPrefix(object.Namespace+"_"+strings.ToLower(object.Kind)+"_"+object.Name, "_")
		clean := strings.Map(func(r rune) rune {
			if (r >= 'a' && r <= 'z') || (r >= '0' && r <= '9') || strings.ContainsRune("-._", r) {
				return r
			}
			return '-'
		}, name)
		if clean != name || len(clean) > longest || taken[clean] {
			clean = clean[:min(len(clean), longest)] + "-" + Hash(object.Type(), object.Namespace, object.Name)
		}
		names[i] = clean + ".yaml"
		taken[clean] = true
	}
	return names
}
