package diff

import (
	"fmt"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/printable"
)

const (
	// CommentLimit is the most bytes of Markdown. GitHub takes 65,536 characters, and a workflow may add some.
	CommentLimit = 60_000
	// sectionRoom is what each section leaves for each later one, so that none is crowded out.
	sectionRoom = 4_000
	longestLine = 400
	// namedDangers is how many members of a danger are named.
	namedDangers = 20
)

// section is a part of the Markdown whose entries are left out where they do not fit.
type section struct {
	opening, closing string
	entries          []string
}

// Markdown is the comparison for a pull request, with the dangers first. It never passes CommentLimit.
func (f Fleet) Markdown() []byte {
	text := fmt.Appendf(nil, "**score-krm diff:** %s\n", f.summary())
	sections := []section{f.dangerSection(), f.failureSection(), f.changeSection(), f.restartSection()}
	for i, s := range sections {
		later := len(sections) - 1 - i
		text = append(text, s.within(CommentLimit-len(text)-later*sectionRoom)...)
	}
	return text
}

// within returns the section in at most so many bytes, and says how many entries that leaves out.
func (s section) within(room int) string {
	if len(s.entries) == 0 {
		return ""
	}
	const omission = "\n%d more did not fit here. `--format json` has them all.\n"
	room -= len(s.opening) + len(s.closing) + len(fmt.Sprintf(omission, len(s.entries)))
	shown := 0
	for shown < len(s.entries) && len(s.entries[shown]) <= room {
		room -= len(s.entries[shown])
		shown++
	}
	text := s.opening + strings.Join(s.entries[:shown], "") + s.closing
	if shown < len(s.entries) {
		text += fmt.Sprintf(omission, len(s.entries)-shown)
	}
	return text
}

func (f Fleet) dangerSection() section {
	s := section{opening: "\n> [!CAUTION]\n"}
	for _, danger := range f.Dangers {
		s.entries = append(s.entries, dangerEntry(danger))
	}
	return s
}

func dangerEntry(danger Group) string {
	words := printable.Markdown(clip(danger.Change))
	if len(danger.Members) == 1 {
		return fmt.Sprintf("> - %s: %s\n", printable.Code(clip(danger.Members[0].String())), words)
	}
	entry := fmt.Appendf(nil, "> - %s: %s\n", printable.Markdown(clip(danger.Subject)), words)
	for _, line := range memberLines(danger.Members, namedDangers) {
		entry = fmt.Appendf(entry, ">   - %s\n", printable.Code(clip(strings.TrimSpace(line))))
	}
	return string(entry)
}

func (f Fleet) failureSection() section {
	s := section{opening: "\n> [!WARNING]\n> These do not build, so nothing is known of their changes:\n"}
	for _, overlay := range f.Failed() {
		path := printable.Code(clip(overlay.Path))
		s.entries = append(s.entries, "> - "+path+": "+printable.Code(clip(overlay.Problems[0].Message))+"\n")
	}
	return s
}

// Every line of a fenced section starts with a sign or with four spaces, so no value can close the fence.

func (f Fleet) changeSection() section {
	s := section{opening: "\n```diff\n", closing: "```\n"}
	for _, lines := range f.entries() {
		s.entries = append(s.entries, clipLines(lines...))
	}
	return s
}

func (f Fleet) restartSection() section {
	s := section{
		opening: "\n<details><summary>" + f.restartsTitle() + "</summary>\n\n```\n",
		closing: "```\n\n</details>\n",
	}
	for _, line := range memberLines(f.Restarts, len(f.Restarts)) {
		s.entries = append(s.entries, clipLines(line))
	}
	return s
}

func clipLines(lines ...string) string {
	var text []byte
	for _, line := range lines {
		text = appendLine(text, "%s", clip(line))
	}
	return string(text)
}

// clip shortens a line, so that one long value, such as a file, leaves room for the other changes.
func clip(line string) string {
	letters := []rune(line)
	if len(letters) <= longestLine {
		return line
	}
	return string(letters[:longestLine]) + "…"
}
