package manifest

import (
	"strings"
	"unicode"
)

// fitsBlock reports whether text can be written after a |, and be read back unchanged.
func fitsBlock(text string) bool {
	if !strings.Contains(text, "\n") || text[0] <= ' ' {
		return false
	}
	trailingSpace := strings.HasSuffix(text, " ") || strings.Contains(text, " \n") || strings.HasSuffix(text, "\n\n")
	unprintable := func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) }
	return !trailingSpace && !strings.ContainsFunc(text, unprintable)
}

// fitsPlain reports whether text needs no quotes.
func fitsPlain(text string) bool {
	if text == "" {
		return false
	}
	for i := range len(text) {
		if !isLetter(text[i]) && !isPlainAt(text, i) {
			return false
		}
	}
	if isDigit(text[0]) {
		return isQuantity(text)
	}
	return !isKeyword(text)
}

// isPlainAt judges a character that is not a letter.
func isPlainAt(text string, i int) bool {
	c := text[i]
	switch {
	case isDigit(c) || c == '/':
		return true
	case i == 0:
		return false
	case c == ':' || c == ' ':
		return i < len(text)-1 && text[i+1] != ' '
	default:
		return strings.IndexByte("-_.=,@+()$%", c) >= 0
	}
}

// isKeyword reports whether YAML 1.1 or 1.2 reads text as a boolean or as null.
func isKeyword(text string) bool {
	if len(text) > len("false") {
		return false
	}
	switch strings.ToLower(text) {
	case "y", "n", "yes", "no", "on", "off", "true", "false", "null":
		return true
	}
	return false
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isLetter(c byte) bool { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') }

// isQuantity picks out the texts with a leading digit that are common, and that no YAML reads as a number.
// Kustomize keeps our quotes on a patched value, so a quoted "25%" would turn a patch's 1 into text.
func isQuantity(text string) bool {
	switch strings.TrimLeft(text, "0123456789") {
	case "m", "k", "M", "G", "Ki", "Mi", "Gi", "Ti", "s", "h", "%":
		return true
	}
	return false
}
