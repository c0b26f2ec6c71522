package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// Report says what became of each manifest.
type Report struct {
	// Score has each workload, with the objects that it replaces.
	Score []Entry
	// Environment has the profiles and classes of an OrchestratorConfig, and NoCounterpart what is lost of it.
	Environment, NoCounterpart []Entry
	// Raw has the objects that stay as they were, and LeftOut those that are not written, each with the reason.
	Raw, LeftOut []Entry
	// Changes has each workload once for each thing that applying the result does to it.
	Changes []Entry
	// Checks has what import could not settle, such as an address that may be a call.
	Checks []Entry
}

// Entry is one remark about an object or a workload.
type Entry struct{ Subject, Remark string }

// doneWithout says what a cautious conversion has left undone.
var doneWithout = map[caution]string{
	withoutIntents: "volumes and security stay in Kubernetes' words",
	withoutService: "volumes and security stay in Kubernetes' words, and it has no service and declares no calls",
}

func (im *importer) finishReport() {
	for _, w := range im.workloads {
		subject := manifest.Qualified(w.namespace(), w.name())
		changes := append([]string{"its pods gain our labels, and so are replaced once"}, w.changes...)
		replaced := []string{w.kind()}
		for _, o := range im.originals {
			if o.takenBy != w || o == w.controller {
				continue
			}
			replaced = append(replaced, o.id.Kind)
			if o.id.Kind == "ConfigMap" {
				changes = append(changes, "ConfigMap "+o.id.Name+" can be deleted once the old pods are gone")
			}
		}
		slices.Sort(replaced[1:])
		for _, variable := range w.plainSecrets {
			im.log.Warnf(w.controller.at,
				"%s has the variable %s in plain text, and so has its Score file", w.controller.id, variable).
				Hint("if it is a secret, move it to the secret store before you commit the file")
		}
		remark := strings.Join(replaced, ", ")
		if w.caution > withEverything {
			remark += fmt.Sprintf(" (%s; otherwise %s)", doneWithout[w.caution], w.lastFault)
		}
		im.report.Score = append(im.report.Score, Entry{subject, remark})
		for _, change := range changes {
			im.report.Changes = append(im.report.Changes, Entry{subject, change})
		}
		for _, check := range w.checks {
			im.report.Checks = append(im.report.Checks, Entry{subject, check})
		}
	}
	for _, o := range im.originals {
		if o.takenBy == nil {
			im.report.Raw = append(im.report.Raw, Entry{o.id.String(), cmp.Or(o.whyRaw, o.leftBecause, usualReason(o))})
			im.reportMoves(o)
		}
	}
}

// usualReason says why an object stays raw that no workload has considered.
func usualReason(o *original) string {
	switch o.id.Kind {
	case "Ingress", "HTTPRoute":
		return "as routes it would be other objects, and could get another address"
	case "PersistentVolumeClaim":
		return "it holds data, and as a resource it would be another claim"
	case "Service", "ConfigMap", "ServiceAccount", "HorizontalPodAutoscaler", "PodDisruptionBudget":
		return "it belongs to none of the Score workloads"
	case "Role", "RoleBinding":
		return "serviceAccount.rules would not make the same objects"
	}
	return "Score has no such kind"
}

// String returns the report for a terminal. Subjects with the same remark share a line, which keeps it short.
func (r Report) String() string {
	var text strings.Builder
	writeSection(&text, "Became Score:", r.Score)
	writeSection(&text, "Became the Environment:", r.Environment)
	writeSection(&text, "Has no counterpart:", r.NoCounterpart)
	writeSection(&text, "Stayed raw, in "+rawFile+":", r.Raw)
	writeSection(&text, "Left out:", r.LeftOut)
	writeSection(&text, "Will change in the cluster:", r.Changes)
	writeSection(&text, "Check by hand:", r.Checks)
	return text.String()
}

func writeSection(text *strings.Builder, title string, entries []Entry) {
	const mostSubjects = 12
	if len(entries) == 0 {
		return
	}
	var remarks []string
	subjects := map[string][]string{}
	for _, entry := range entries {
		if subjects[entry.Remark] == nil {
			remarks = append(remarks, entry.Remark)
		}
		if !slices.Contains(subjects[entry.Remark], entry.Subject) {
			subjects[entry.Remark] = append(subjects[entry.Remark], entry.Subject)
		}
	}
	fmt.Fprintf(text, "\n%s\n", title)
	for _, remark := range remarks {
		named := subjects[remark]
		if len(named) > mostSubjects {
			named = append(named[:mostSubjects:mostSubjects], fmt.Sprintf("and %d more", len(named)-mostSubjects))
		}
		fmt.Fprintf(text, "  %s: %s\n", strings.Join(named, ", "), remark)
	}
}
