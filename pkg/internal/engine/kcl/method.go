package kcl

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// callMethod takes arguments that have the types of the method's signature.
func (r *run) callMethod(name, text string, args arguments) value {
	r.spendBytes(len(text))
	for _, each := range args {
		if given, isText := each.(string); isText {
			r.spendBytes(len(given))
		}
	}
	switch name {
	case "count", "find", "rfind", "index", "rindex", "startswith", "endswith":
		return r.search(name, text, args)
	case "strip", "lstrip", "rstrip":
		return r.strip(name, text, args)
	case "split", "rsplit":
		return r.split(name == "rsplit", text, args)
	case "splitlines":
		return r.splitLines(text, args[0] == true)
	case "chars":
		return r.newList(r.elements(text))
	case "removeprefix":
		return strings.TrimPrefix(text, args[0].(string))
	case "removesuffix":
		return strings.TrimSuffix(text, args[0].(string))
	case "replace":
		old := args[0].(string)
		replacement := args[1].(string)
		r.spendBytes(strings.Count(text, old) * (len(replacement) + 1))
		return strings.Replace(text, old, replacement, int(args.or(2, int64(-1)).(int64)))
	case "join":
		p := printer{run: r}
		for i, item := range args[0].(*list).items {
			if i > 0 {
				p.write(text)
			}
			p.print(item)
		}
		return p.String()
	}
	r.spendBytes(len(text))
	return r.callCaseMethod(name, text)
}

// search looks between two positions, which count bytes.
func (r *run) search(name, text string, args arguments) value {
	size := int64(len(text))
	start := args.or(1, int64(0)).(int64)
	end := min(args.or(2, size).(int64), size)
	if start < 0 {
		start = max(start+size, 0)
	}
	if end < 0 {
		end = max(end+size, 0)
	}
	isRange := start <= end
	part := ""
	wanted := args[0].(string)
	if isRange {
		part = text[start:end]
		if !utf8.ValidString(text[:start]) || !utf8.ValidString(part) {
			fail(r.here, "the position is inside a character")
		}
	}
	found := strings.Index(part, wanted)
	switch name {
	case "startswith":
		return isRange && found == 0
	case "endswith":
		return isRange && strings.HasSuffix(part, wanted)
	case "count":
		if !isRange {
			return int64(0)
		}
		return int64(strings.Count(part, wanted))
	case "rfind", "rindex":
		found = strings.LastIndex(part, wanted)
	}
	if isRange && found >= 0 {
		return start + int64(found)
	}
	if strings.HasSuffix(name, "index") {
		fail(r.here, "the substring is not found")
	}
	return int64(-1)
}

func (r *run) strip(name, text string, args arguments) string {
	isStripped := unicode.IsSpace
	if characters, isGiven := args[0].(string); isGiven {
		isStripped = func(character rune) bool {
			r.spendBytes(len(characters))
			return strings.ContainsRune(characters, character)
		}
	}
	if name != "rstrip" {
		text = strings.TrimLeftFunc(text, isStripped)
	}
	if name != "lstrip" {
		text = strings.TrimRightFunc(text, isStripped)
	}
	return text
}

const asciiSpace = " \t\n\v\f\r"

// split cuts at a separator, or else at runs of white space. From the right, it does the same to the reversed text.
func (r *run) split(fromRight bool, text string, args arguments) *list {
	separator := args.or(0, " ").(string)
	hasSeparator := args.has(0)
	if separator == "" {
		refuse(r.here, "an empty separator", "use the method chars")
	}
	if fromRight {
		text = reversed(text)
		separator = reversed(separator)
	}
	var parts []value
	for left := args.or(1, int64(-1)).(int64); ; left-- {
		r.spend(2)
		var end int
		if hasSeparator {
			end = strings.Index(text, separator)
		} else {
			text = strings.TrimLeft(text, asciiSpace)
			end = strings.IndexAny(text, asciiSpace)
		}
		if end < 0 || left == 0 {
			break
		}
		parts = append(parts, text[:end])
		text = text[end+len(separator):]
	}
	if hasSeparator || text != "" {
		parts = append(parts, text)
	}
	if fromRight {
		slices.Reverse(parts)
		for i, part := range parts {
			parts[i] = reversed(part.(string))
		}
	}
	return &list{parts}
}

func reversed(text string) string {
	bytes := []byte(text)
	slices.Reverse(bytes)
	return string(bytes)
}

func (r *run) splitLines(text string, keepEnds bool) *list {
	lines := &list{}
	for text != "" {
		r.spend(2)
		end := len(text)
		next := len(text)
		if found := strings.IndexAny(text, "\r\n"); found >= 0 {
			end = found
			next = found + 1
		}
		if strings.HasPrefix(text[end:], "\r\n") {
			next++
		}
		if keepEnds {
			end = next
		}
		lines.items = append(lines.items, text[:end])
		text = text[next:]
	}
	return lines
}

// callCaseMethod has the methods that depend on what kind of character each is. Go's tables and KCL's differ for some,
// so it takes only ASCII and Chinese characters, which have no case.
func (r *run) callCaseMethod(name, text string) value {
	if !every(text, func(c rune) bool { return c <= unicode.MaxASCII || (0x4e00 <= c && c <= 0x9fa5) }) {
		refuse(r.here, name+" of a string that is not ASCII", "")
	}
	lower := strings.ToLower(text)
	upper := strings.ToUpper(text)
	hasCase := lower != upper
	switch name {
	case "lower":
		return lower
	case "upper":
		return upper
	case "capitalize":
		_, size := utf8.DecodeRuneInString(text)
		return upper[:size] + lower[size:]
	case "title":
		return title(lower, upper)
	case "islower":
		return hasCase && text == lower
	case "isupper":
		return hasCase && text == upper
	case "istitle":
		return hasCase && text == title(lower, upper)
	case "isalpha":
		return text != "" && every(text, unicode.IsLetter)
	case "isdigit":
		return text != "" && every(text, unicode.IsDigit)
	case "isalnum":
		return text != "" && every(text, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) })
	}
	return text != "" && strings.Trim(text, asciiSpace+"\x1c\x1d\x1e\x1f") == ""
}

func every(text string, test func(rune) bool) bool {
	return !strings.ContainsFunc(text, func(character rune) bool { return !test(character) })
}

// title takes one text in both cases, and makes a capital of each letter that follows no letter.
func title(lower, upper string) string {
	result := []byte(lower)
	for i := range result {
		if i == 0 || lower[i-1] == upper[i-1] {
			result[i] = upper[i]
		}
	}
	return string(result)
}
