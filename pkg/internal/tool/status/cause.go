package status

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// cause says why an object is not ready, from its pods and from events. It returns "" if they do not tell.
func (o observer) cause(live manifest.Object, kind *kinds.Kind) string {
	pods := o.podsOf(live, kind)
	for _, pod := range pods {
		if cause := o.podCause(pod); cause != "" {
			return "pod " + pod.ID().Name + ": " + cause
		}
	}
	if slices.ContainsFunc(pods, isStarting) { // then any refusal to make pods is over
		return ""
	}
	return o.latestWarning(live)
}

// podsOf returns an object's pods, the newest first.
func (o observer) podsOf(live manifest.Object, kind *kinds.Kind) []manifest.Object {
	id := live.ID()
	selector := kind.Pods.Selector.Map(live).TextsByKey()
	name := kind.Pods.Template.Map(live).Text("metadata", "labels", manifest.WorkloadLabel)
	if len(selector) == 0 && name != "" {
		selector[manifest.WorkloadLabel] = name
	}
	isOwner := func(owner manifest.Object) bool {
		return owner.Text("kind") == id.Kind && owner.Text("name") == id.Name
	}
	var pods []manifest.Object
	for _, pod := range o.live.Find(manifest.ID{Kind: "Pod", Namespace: id.Namespace}) {
		selected := len(selector) > 0 && hasLabels(pod, selector)
		owned := slices.ContainsFunc(pod.Maps("metadata", "ownerReferences"), isOwner)
		if (selected || owned) && pod.Get("metadata", "deletionTimestamp") == nil {
			pods = append(pods, pod)
		}
	}
	slices.SortStableFunc(pods, func(a, b manifest.Object) int {
		return cmp.Compare(b.Text("metadata", "creationTimestamp"), a.Text("metadata", "creationTimestamp"))
	})
	return pods
}

func hasLabels(pod manifest.Object, wanted map[string]string) bool {
	for key, text := range wanted {
		if pod.Text("metadata", "labels", key) != text {
			return false
		}
	}
	return true
}

func isStarting(pod manifest.Object) bool {
	return kinds.Condition(pod, "Ready").Text("status") != "True"
}

func (o observer) podCause(pod manifest.Object) string {
	if !isStarting(pod) || pod.Text("status", "phase") == "Succeeded" {
		return ""
	}
	if scheduled := kinds.Condition(pod, "PodScheduled"); scheduled.Text("status") == "False" {
		reason, _, _ := strings.Cut(scheduled.Text("message"), " preemption:")
		return "it cannot be scheduled: " + reason
	}
	if pod.Text("status", "reason") == "Evicted" {
		return "it was evicted: " + pod.Text("status", "message")
	}
	statuses := slices.Concat(pod.Maps("status", "initContainerStatuses"), pod.Maps("status", "containerStatuses"))
	for _, container := range statuses {
		if cause := containerCause(container); cause != "" {
			return fmt.Sprintf("container %q %s", container.Text("name"), cause)
		}
	}
	return o.latestWarning(pod)
}

// containerCause never quotes what a container wrote or was given, since that may hold a secret.
func containerCause(container manifest.Object) string {
	if container.Get("ready") == true {
		return ""
	}
	waiting := container.Map("state", "waiting")
	switch waiting.Text("reason") {
	case "ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName":
		return "cannot pull " + container.Text("image")
	case "CreateContainerConfigError":
		return "cannot be made: " + waiting.Text("message")
	}
	for _, when := range []string{"state", "lastState"} {
		ended := container.Map(when, "terminated")
		code, hasEnded := ended.Int("exitCode")
		endedWell := code == 0 && waiting.Text("reason") != "CrashLoopBackOff"
		if !hasEnded || endedWell {
			continue
		}
		cause := fmt.Sprint("crashes with exit code ", code)
		if reason := ended.Text("reason"); reason != "" && reason != "Error" {
			cause += " (" + reason + ")"
		}
		return cause
	}
	if reason := waiting.Text("reason"); strings.HasSuffix(reason, "Error") {
		return "cannot start: " + reason
	}
	return ""
}

// latestWarning returns the last thing that Kubernetes has said went wrong with an object, or "".
func (o observer) latestWarning(live manifest.Object) string {
	var latest, latestTime string
	for _, event := range o.live.Find(manifest.ID{Kind: "Event", Namespace: live.ID().Namespace}) {
		when := cmp.Or(event.Text("lastTimestamp"), event.Text("eventTime"))
		if text := eventCause(event); text != "" && concerns(event, live) && when >= latestTime {
			latest = text
			latestTime = when
		}
	}
	return latest
}

func eventCause(event manifest.Object) string {
	switch event.Text("reason") {
	case "FailedCreate", "FailedMount", "FailedAttachVolume", "FailedCreatePodSandBox", "ProvisioningFailed":
		return event.Text("message")
	case "Unhealthy": // the rest of the message is what the probe printed
		probe, _, _ := strings.Cut(event.Text("message"), ":")
		return probe
	}
	return ""
}

// concerns reports whether an event is about the object, or about one of its ReplicaSets.
func concerns(event, live manifest.Object) bool {
	subject := event.Map("involvedObject")
	id := live.ID()
	if subject.Text("kind") == "ReplicaSet" {
		hash, derived := strings.CutPrefix(subject.Text("name"), id.Name+"-")
		return derived && !strings.Contains(hash, "-") && live.Get("spec", "template") != nil
	}
	// An object that was made anew under its old name is not the one that the event is about.
	sameUID := subject.Text("uid") == "" || subject.Text("uid") == live.Text("metadata", "uid")
	return subject.Text("kind") == id.Kind && subject.Text("name") == id.Name && sameUID
}
