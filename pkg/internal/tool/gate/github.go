package gate

import (
	"fmt"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/printable"
)

// GitHub writes a problem as a workflow command, which shows it on its line in a pull request.
func GitHub(problem diag.Diagnostic) string {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	place := ""
	if problem.File != "" {
		file := strings.NewReplacer(":", "%3A", ",", "%2C").Replace(data.Replace(printable.Line(problem.File)))
		place = fmt.Sprintf(" file=%s,line=%d,col=%d", file, max(1, problem.Line), max(1, problem.Column))
	}
	message := strings.TrimSpace(problem.Message + "\n" + problem.Hint)
	level := string(problem.Severity)
	if problem.Severity == diag.Note {
		level = "notice"
	}
	return fmt.Sprintf("::%s%s::%s\n", level, place, data.Replace(printable.Lines(message)))
}
