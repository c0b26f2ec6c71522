package score

import (
	"fmt"
	"slices"
	"strings"

	"github.com/score-spec/score-go/framework"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
)

// The first steps of a placeholder's path. Environment is Fawkes's ${ENVIRONMENT}.
const (
	Resources   = "resources"
	Meta        = "metadata"
	Pod         = "pod"
	Environment = "ENVIRONMENT"
)

// Piece is literal text or, if Path is set, a placeholder as it was written.
type Piece struct {
	Text string
	Path []string
}

// Split cuts the text of a variable, file or param at its placeholders, by Score's rules: $$ is a dollar.
func Split(text string) ([]Piece, error) {
	if text != "" && !strings.Contains(text, "$") {
		return []Piece{{Text: text}}, nil
	}
	// No placeholder starts after the last }. score-go would search that tail to its end again
	// for each $${ in it, which takes quadratic time, so it gets only what comes before.
	end := strings.LastIndexByte(text, '}') + 1
	head := text[:end]
	tail := text[end:]

	if err := checkClosed(tail); err != nil {
		return nil, err
	}

	s := splitter{rest: head}
	substituter := framework.Substituter{Replacer: s.addPlaceholder, UnEscaper: s.addEscaped}
	if _, err := substituter.SubstituteString(head); err != nil {
		return nil, err
	}
	s.addLiteral(s.rest + strings.ReplaceAll(tail, "$$", "$"))

	for _, piece := range s.pieces {
		if err := piece.check(); err != nil {
			return nil, err
		}
	}
	return s.pieces, nil
}

// checkClosed takes text with no } in it, and refuses what is plainly the start of a placeholder.
func checkClosed(text string) error {
	unescaped := strings.ReplaceAll(text, "$$", "")
	for _, root := range []string{Resources, Meta, Pod} {
		if i := strings.Index(unescaped, "${"+root+"."); i >= 0 {
			written := strings.Fields(unescaped[i:])[0]
			return hints.Add(fmt.Errorf("the placeholder %.80s has no closing }", written),
				"add it, or write $${ for text")
		}
	}
	return nil
}

// CheckCommand refuses a command or an argument with a placeholder that is never closed.
func CheckCommand(text string) error {
	tail := text[strings.LastIndexByte(text, '}')+1:]
	return checkClosed(strings.ReplaceAll(tail, "${"+Pod+".", "")) // ${pod.…} is no placeholder in a command
}

// splitter turns score-go's matches into pieces. The string that score-go builds is not used: a
// placeholder in it could only be a marker, and a user's text could imitate that.
type splitter struct {
	pieces []Piece
	// rest is the text after the latest match.
	rest string
}

func (s *splitter) addPlaceholder(reference string) (string, error) {
	written := "${" + reference + "}"
	s.advancePast(written)
	s.pieces = append(s.pieces, placeholder(written))
	return "", nil
}

func (s *splitter) addEscaped(written string) (string, error) {
	s.advancePast(written)
	literal, err := framework.DefaultUnEscaper(written)
	s.addLiteral(literal)
	return "", err
}

// advancePast adds the text that comes before a match. score-go gives no offsets, but it reports
// matches from left to right, so each is the first occurrence of its text in what is left.
func (s *splitter) advancePast(match string) {
	before, after, _ := strings.Cut(s.rest, match)
	s.addLiteral(before)
	s.rest = after
}

func (s *splitter) addLiteral(text string) {
	if text != "" {
		s.pieces = append(s.pieces, Piece{Text: text})
	}
}

// SplitCommand cuts a command, an argument or an image. Only ${resources.…} and
// ${metadata.…} are placeholders there. The rest, $$ included, is for Kubernetes and the shell.
// score-go cannot read such text: it would take ${PORT:-${resources.db.port} for one placeholder.
func SplitCommand(text string) []Piece {
	var pieces []Piece
	literalFrom := 0
	for i := 0; i < len(text); {
		switch rest := text[i:]; {
		case strings.HasPrefix(rest, "$$"):
			i += len("$$")
		case strings.HasPrefix(rest, "${"+Resources+".") || strings.HasPrefix(rest, "${"+Meta+"."):
			closing := strings.IndexByte(rest, '}')
			if closing < 0 {
				return append(pieces, Piece{Text: text[literalFrom:]})
			}
			written := rest[:closing+1]
			pieces = append(pieces, Piece{Text: text[literalFrom:i]}, placeholder(written))
			i += len(written)
			literalFrom = i
		default:
			i++
		}
	}
	return append(pieces, Piece{Text: text[literalFrom:]})
}

// placeholder reads the path of a ${…}.
func placeholder(written string) Piece {
	reference := written[len("${") : len(written)-len("}")]
	path := framework.SplitRefParts(strings.TrimSpace(reference))
	// score-orchestrator writes ${resources.db.outputs.host} for ${resources.db.host}.
	if len(path) > 3 && path[0] == Resources && path[2] == "outputs" {
		path = slices.Delete(path, 2, 3)
	}
	return Piece{Text: written, Path: path}
}

// check refuses a placeholder that refers to nothing that Score knows.
func (p Piece) check() error {
	if p.Path == nil {
		return nil
	}
	root := p.Path[0]
	if root == Environment && len(p.Path) == 1 {
		return nil
	}
	if (root == Resources || root == Meta || root == Pod) && len(p.Path) > 1 {
		return nil
	}
	if strings.HasPrefix(root, "{") {
		return hints.Add(fmt.Errorf("%.80s}: a template was not filled in", p.Text),
			"fill it in before rendering, or write $${{ to keep it as text")
	}
	hint := fmt.Sprintf("to pass it to the container as it is, write $%.80s", p.Text)
	if nearest := hints.Nearest(root, []string{Resources, Meta}); nearest != "" && len(p.Path) > 1 {
		hint = fmt.Sprintf("did you mean %q?", nearest)
	}
	return hints.Add(fmt.Errorf("unknown placeholder %.80s", p.Text), hint)
}
