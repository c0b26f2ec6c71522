package provisioner

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/Masterminds/sprig/v3"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// Sprig's functions that no template may call here. They stay known, so that a branch which is not taken does no harm.
const (
	impureFunctions = "now ago date dateInZone date_in_zone dateModify date_modify mustDateModify must_date_modify " +
		"htmlDate htmlDateInZone toDate mustToDate unixEpoch env expandenv getHostByName " +
		"osBase osClean osDir osExt osIsAbs shuffle randInt uuidv4"
	secretFunctions = "randAscii randBytes bcrypt htpasswd derivePassword encryptAES decryptAES genPrivateKey " +
		"buildCustomCert genCA genCAWithKey genSelfSignedCert genSelfSignedCertWithKey genSignedCert " +
		"genSignedCertWithKey"
)

// knownFunctions is all that a template may name. The random ones among them are replaced for each run.
var knownFunctions = sync.OnceValue(func() template.FuncMap {
	functions := sprig.TxtFuncMap()
	for name := range strings.FieldsSeq(impureFunctions) {
		functions[name] = refusal(fmt.Errorf("it calls %s, whose result would differ from one render to the next",
			name))
	}
	for name := range strings.FieldsSeq(secretFunctions) {
		functions[name] = refusal(secretError("it calls " + name))
	}
	maps.Copy(functions, template.FuncMap{
		"encodeSecretRef": encodeSecretRef,
		// Sprig gives these two in any order.
		"keys":   sortedKeys,
		"values": valuesByKey,
		// These are text/template's own. Listing them puts them under the meter.
		"print":    fmt.Sprint,
		"printf":   fmt.Sprintf,
		"println":  fmt.Sprintln,
		"html":     template.HTMLEscaper,
		"js":       template.JSEscaper,
		"urlquery": template.URLQueryEscaper,
	})
	return functions
})

// functionNamed returns nil for what text/template provides itself, such as eq.
func functionNamed(name string, draws *draws) any {
	if alphabet, isRandom := alphabets[name]; isRandom {
		return func(length int) (string, error) { return draws.next(alphabet, length) }
	}
	return knownFunctions()[name]
}

func refusal(err error) func(...any) (string, error) {
	return func(...any) (string, error) { return "", ownError{err} }
}

func sortedKeys(all ...map[string]any) []string {
	keys := []string{}
	for _, fields := range all {
		keys = slices.AppendSeq(keys, maps.Keys(fields))
	}
	slices.Sort(keys)
	return keys
}

func valuesByKey(fields map[string]any) []any {
	values := []any{}
	for _, key := range manifest.Keys(fields) {
		values = append(values, fields[key])
	}
	return values
}
