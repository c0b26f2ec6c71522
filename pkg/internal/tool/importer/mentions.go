package importer

import (
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/pattern"
)

var (
	// address matches a host name with what may stand around it: the start of a URL or a user, and a port.
	address = pattern.Lazy(`(//|@|/)?([A-Za-z0-9_.-]+)(?::([0-9]+)\b)?`)
	// hostVariable matches the names of variables in which a bare word is a host.
	hostVariable = pattern.Lazy(`(?i)(HOST|HOSTNAME|ADDR|ADDRESS|SERVER|ENDPOINT)(S|ES)?$`)
	// hostKey matches text that ends where the value of a key for a host starts, as in host= or "dbHost": ".
	hostKey = pattern.Lazy(`(?i)(HOST|HOSTNAME|ADDR|ADDRESS|SERVER|ENDPOINT)(S|ES)?["']?[ \t]*[=:][ \t]*["']?$`)
	// versionRest matches what follows the 1 in the image api:1.2.
	versionRest = pattern.Lazy(`^[.-]\w`)
)

// mention is a word in some text that may be a host name.
type mention struct {
	// lead is the text before the word and trail the text after its port. mark is //, @, / or "".
	lead, mark, host, port, trail string
	// variable names what the whole text is the value of.
	variable string
}

// mentionAt reads a match of address, given as the offsets of its groups.
func mentionAt(span []int, text, variable string) mention {
	group := func(number int) string {
		if span[2*number] < 0 {
			return ""
		}
		return text[span[2*number]:span[2*number+1]]
	}
	return mention{
		lead:     text[:span[0]],
		mark:     group(1),
		host:     group(2),
		port:     group(3),
		trail:    text[span[1]:],
		variable: variable,
	}
}

func (m mention) String() string { return strings.TrimSuffix(m.host+":"+m.port, ":") }

// isHost reports whether something shows that the word is meant as a host, for a Service's name is often an
// ordinary word.
func (m mention) isHost(to destination) bool {
	isServed := m.port != "" && len(to.portsAt(m.port)) > 0
	if m.mark == "//" || strings.Contains(m.host, ".svc") || to.isPod || isServed {
		return true
	}
	if m.mark != "" || m.port != "" {
		return false
	}
	lead := strings.TrimRight(m.lead, " ")
	isWholeItem := (lead == "" || strings.HasSuffix(lead, ",")) && (m.trail == "" || m.trail[0] == ',')
	line := m.lead[strings.LastIndex(m.lead, "\n")+1:]
	isKey := strings.HasPrefix(m.trail, "=") || strings.HasPrefix(m.trail, ":")
	isValueOfHostVariable := isWholeItem && hostVariable().MatchString(m.variable)
	isValueOfHostKey := !isKey && hostKey().MatchString(line)
	return isValueOfHostVariable || isValueOfHostKey
}

// mayBeHost reports whether the word has more of an address than the Service's name.
func (m mention) mayBeHost(to destination) bool {
	hasPort := m.port != "" && !versionRest().MatchString(m.trail)
	return m.mark == "@" || to.namespace != "" || hasPort
}
