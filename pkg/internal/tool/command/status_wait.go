package command

import (
	"context"
	"fmt"
	"time"

	"github.com/score-krm/score-krm/pkg/internal/tool/status"
)

// waitFor observes until all is ready, something has failed, or the time is up. It shows each change.
// Beside its error it returns the last report that it got.
func (a *app) waitFor(
	ctx context.Context, limit time.Duration, observe func(context.Context) ([]status.Report, error),
) ([]status.Report, error) {
	const pause = 2 * time.Second
	deadline := time.Now().Add(limit)
	var last []status.Report
	shown := map[string]string{}
	for {
		// A kubectl that hangs must not outlast the deadline by much.
		attempt, cancel := context.WithDeadline(ctx, deadline.Add(10*time.Second))
		reports, err := observe(attempt)
		cancel()
		if err != nil && last == nil { // the first error is most likely a wrong flag or a missing login
			return nil, err
		}
		if err != nil {
			a.say("waiting: %v", err)
		} else {
			last = reports
			if done, err := a.showProgress(reports, shown); done {
				return last, err
			}
		}
		left := time.Until(deadline)
		if left <= 0 {
			return last, fmt.Errorf("it is not ready after %v", limit)
		}
		time.Sleep(min(pause, left))
	}
}

// showProgress prints each problem that differs from the one last shown. done says that there is no point in waiting.
func (a *app) showProgress(reports []status.Report, shown map[string]string) (done bool, err error) {
	done = true
	for i, report := range reports {
		for _, problem := range report.Problems() {
			if problem.Failed {
				return true, fmt.Errorf("%s has failed: %s", problem.Name, problem.Message)
			}
			done = false
			if key := fmt.Sprint(i, problem.Name); shown[key] != problem.Message {
				shown[key] = problem.Message
				a.say("waiting for %s: %s", problem.Name, problem.Message)
			}
		}
	}
	return done, nil
}
