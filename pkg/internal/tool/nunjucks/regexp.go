package nunjucks

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/base/pattern"
)

// jsRegexp is a regular expression of JavaScript, written r/…/flags, that Go's engine runs in the same way.
type jsRegexp struct {
	compiled *regexp.Regexp
	written  string
	// global replaces every match, and not only the first.
	global        bool
	canMatchEmpty bool
}

func compileRegexp(written string) (*jsRegexp, error) {
	end := strings.LastIndex(written, "/")
	body := written[len("r/"):end]
	flags := written[end+1:]
	source := body
	for _, flag := range []string{"i", "m"} {
		if strings.Contains(flags, flag) {
			source = "(?" + flag + ")" + source
		}
	}
	refusal := fmt.Errorf("the regular expression %s is not supported", written)
	tree, err := syntax.Parse(source, syntax.Perl)
	isASCII := !strings.ContainsFunc(body, func(char rune) bool { return char > unicode.MaxASCII })
	if err != nil || !isASCII || strings.Contains(flags, "y") || !hasSharedSyntax(body) || repeatsOtherwise(tree) {
		return nil, refusal
	}
	compiled, err := regexp.Compile(source)
	if err != nil {
		return nil, refusal
	}
	global := strings.Contains(flags, "g")
	return &jsRegexp{compiled: compiled, written: written, global: global, canMatchEmpty: canBeEmpty(tree)}, nil
}

// sharedPart matches a part of a pattern that both engines read alike: a common escape, a class with no
// bracket inside it, the start of a group, or a plain character.
var sharedPart = pattern.Lazy(`^(\\[dDwWsSbBnrt[:punct:] ]|\[(\\[dDwWsSnrt[:punct:] ]|[^\\\[\]])+\]|[^\\\[])`)

func hasSharedSyntax(body string) bool {
	for body != "" {
		part := sharedPart().FindString(body)
		isSpecialGroup := strings.HasPrefix(body, "(?") && !strings.HasPrefix(body, "(?:")
		if part == "" || part == "[^]" || isSpecialGroup {
			return false
		}
		body = body[len(part):]
	}
	return true
}

// repeatsOtherwise finds the repeats on which the engines differ: JavaScript forgets the groups inside a repeat
// at each round, and allows no round that is empty.
func repeatsOtherwise(tree *syntax.Regexp) bool {
	if slices.Contains([]syntax.Op{syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat}, tree.Op) {
		repeated := tree.Sub[0]
		hasGroup := func(part *syntax.Regexp) bool { return part.MaxCap() > 0 }
		if canBeEmpty(repeated) || (tree.Op != syntax.OpQuest && slices.ContainsFunc(repeated.Sub, hasGroup)) {
			return true
		}
	}
	return slices.ContainsFunc(tree.Sub, repeatsOtherwise)
}

func canBeEmpty(tree *syntax.Regexp) bool {
	switch tree.Op {
	case syntax.OpLiteral, syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return false
	case syntax.OpStar, syntax.OpQuest:
		return true
	case syntax.OpRepeat:
		return tree.Min == 0 || canBeEmpty(tree.Sub[0])
	case syntax.OpAlternate:
		return slices.ContainsFunc(tree.Sub, canBeEmpty)
	default:
		return !slices.ContainsFunc(tree.Sub, func(part *syntax.Regexp) bool { return !canBeEmpty(part) })
	}
}

// isReadOtherwise is true for the characters that the engines class differently: rare spaces and line ends,
// those that JavaScript sees as two, and the two that Go takes for another case of k and s.
func isReadOtherwise(char rune) bool {
	isRareSpace := isSpace(char) && !strings.ContainsRune(" \t\n", char)
	return isRareSpace || char > 0xFFFF || char == '\u212a' || char == '\u017f'
}

// replace is JavaScript's String.replace.
func (r *jsRegexp) replace(text, replacement string) (Value, error) {
	count := 1
	if r.global {
		count = -1
	}
	matches := r.compiled.FindAllStringSubmatchIndex(text, count)
	// Right after a match, JavaScript may find an empty one, which Go skips.
	hasText := func(match []int) bool { return match[1] > match[0] }
	mayMissOne := r.global && r.canMatchEmpty && slices.ContainsFunc(matches, hasText)
	if (mayMissOne && replacement != "") || strings.ContainsFunc(text, isReadOtherwise) {
		return nil, fmt.Errorf("the regular expression %s is not supported on this text", r.written)
	}
	var result strings.Builder
	done := 0
	for _, match := range matches {
		result.WriteString(text[done:match[0]])
		done = match[1]
		for rest := replacement; rest != ""; {
			part, size := expand(rest, text, match)
			result.WriteString(part)
			rest = rest[size:]
			if result.Len() > limit.TextBytes {
				return nil, errTooLong
			}
		}
	}
	return result.String() + text[done:], nil
}

// expand returns what the start of a replacement stands for, such as $1 or $&, and the bytes that it takes.
func expand(replacement, text string, match []int) (string, int) {
	if replacement[0] != '$' || len(replacement) == 1 {
		return replacement[:1], 1
	}
	switch replacement[1] {
	case '$':
		return "$", 2
	case '&':
		return text[match[0]:match[1]], 2
	case '`':
		return text[:match[0]], 2
	case '\'':
		return text[match[1]:], 2
	}
	for size := min(len("$99"), len(replacement)); size > 1; size-- {
		group, err := strconv.ParseUint(replacement[1:size], 10, 8)
		if err != nil || group == 0 || int(2*group) >= len(match) {
			continue
		}
		if match[2*group] < 0 {
			return "", size
		}
		return text[match[2*group]:match[2*group+1]], size
	}
	return "$", 1
}
