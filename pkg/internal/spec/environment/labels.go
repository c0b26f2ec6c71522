package environment

import (
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
)

// The operators of a LabelExpression.
const (
	In           = "In"
	NotIn        = "NotIn"
	Exists       = "Exists"
	DoesNotExist = "DoesNotExist"
)

// LabelExpression is a condition on one label, as in Kubernetes' selectors.
type LabelExpression struct {
	Key      string   `json:"key" shape:"required=true format=key" doc:"The label."`
	Operator string   `json:"operator" shape:"required=true enum=In,NotIn,Exists,DoesNotExist" doc:"NotIn also holds where the label is missing."`
	Values   []string `json:"values" shape:"format=labelValue" doc:"For In and NotIn."`
}

func (e LabelExpression) holdsFor(labels map[string]string) bool {
	text, has := labels[e.Key]
	switch e.Operator {
	case Exists:
		return has
	case DoesNotExist:
		return !has
	case NotIn:
		return !has || !slices.Contains(e.Values, text)
	default:
		return has && slices.Contains(e.Values, text)
	}
}

// hasLabels reports whether a workload's labels include the wanted ones, and meet every expression.
func hasLabels(labels, wanted map[string]string, expressions []LabelExpression) bool {
	for key, text := range wanted {
		if actual, has := labels[key]; !has || actual != text {
			return false
		}
	}
	for _, expression := range expressions {
		if !expression.holdsFor(labels) {
			return false
		}
	}
	return true
}

// CheckExpressions refuses a list of LabelExpressions in which values and operator do not go together.
func CheckExpressions(expressions *document.Node, log *diaglog.Log) {
	for _, expression := range expressions.Elements() {
		written := expression.Lookup("operator")
		hasValues := len(expression.Get("values").Elements()) > 0
		switch operator := operatorOf(written); {
		case (operator == In || operator == NotIn) && !hasValues:
			log.Errorf(expression.Pos, "the operator %s needs values", operator).
				Hint("to ask only for the label, use Exists or DoesNotExist")
		case (operator == Exists || operator == DoesNotExist) && hasValues:
			log.Errorf(expression.Locate("values"), "the operator %s takes no values", operator).
				Hint("to compare the label with them, use In or NotIn")
		}
	}
}

// operatorOf forgives case and spaces, as reading does. It returns "" for what is no operator.
func operatorOf(written string) string {
	for _, operator := range []string{In, NotIn, Exists, DoesNotExist} {
		if strings.EqualFold(strings.TrimSpace(written), operator) {
			return operator
		}
	}
	return ""
}
