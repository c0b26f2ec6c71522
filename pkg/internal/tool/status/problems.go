package status

// Problem is a workload, an instance, an add-on or a Platform that is not ready.
type Problem struct {
	Name, Message string
	// Failed says that waiting will not help.
	Failed bool
}

// Problems lists what is not ready.
func (r Report) Problems() []Problem {
	var problems []Problem
	for _, entry := range r.Workloads {
		for _, condition := range entry.Status.Conditions {
			if condition.Type == workloadReady && condition.Status != "True" {
				problems = append(problems, Problem{entry.Name, condition.Message, condition.Reason == string(Failed)})
			}
		}
	}
	for _, other := range r.Others {
		if !other.Phase.good() {
			problems = append(problems, Problem{other.Key, other.Message, other.Phase == Failed})
		}
	}
	for _, platform := range r.Platforms {
		if platform.Phase != Ready {
			problems = append(problems, Problem{platform.Name, platform.Message, platform.Phase == Failed})
		}
	}
	return problems
}
