package importer

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/kube/apitypes"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/spec/orchestrator"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// original is an object in the files that are imported.
type original struct {
	manifest.Object
	id manifest.ID
	at diag.Position
	// takenBy is the workload that now makes this object or holds its content. If it is nil, the object stays raw.
	takenBy *workload
	// whyRaw is set if no workload can ever take the object.
	whyRaw string
	// leftBecause is why the workload that uses the object has not taken it.
	leftBecause string
}

func (o *original) podTemplate() manifest.Object { return kinds.BuiltIn().PodTemplate(o.Object) }

func (o *original) labels() map[string]string { return o.TextsByKey("metadata", "labels") }

func (o *original) podLabels() map[string]string {
	return o.podTemplate().TextsByKey("metadata", "labels")
}

// add takes in one document.
func (im *importer) add(root *document.Node, environment string) {
	fields, _ := root.Value().(map[string]any)
	object := manifest.Object(fields)
	id := object.ID()
	switch {
	case orchestrator.Holds(root):
		im.configs = append(im.configs, root)
	case load.GroupOf(root) == score.Group:
		im.addScore(root, environment)
	case root.Get("items") != nil && root.Get("metadata", "name") == nil:
		for _, item := range root.Get("items").Elements() {
			im.add(item, environment)
		}
	case id.Kind == "" || id.Name == "" || object.Text("apiVersion") == "":
		im.log.Errorf(root.Pos, "this is neither a Kubernetes object nor a Score workload").
			Hint("an object needs apiVersion, kind and metadata.name")
	case id.Kind == "Secret":
		im.secretKeys[id] = slices.Concat(root.Get("data").Keys(), root.Get("stringData").Keys())
		im.report.LeftOut = append(im.report.LeftOut, Entry{id.String(), "its values do not belong in Git"})
		im.log.Warnf(root.Pos, "the Secret %q is left out, so that its values are not copied into Git", id.Name).
			Hint("keep it in the cluster, or move its values to the secret store and use a resource of type secret")
	case isMadeByCluster(object):
		im.report.LeftOut = append(im.report.LeftOut, Entry{id.String(), "a controller makes it"})
	default:
		im.addObject(root, &original{Object: object, id: id, at: root.Pos})
	}
}

func (im *importer) addObject(root *document.Node, o *original) {
	if earlier := im.find(o.id); earlier != nil {
		im.log.Errorf(o.at, "%s is given twice", o.id).Hint("the first is at " + earlier.at.String())
		return
	}
	im.readTyped(root, o)
	dropServerFields(o.Object)
	if profiles[o.id.Type()] != "" && o.whyRaw == "" && len(o.podTemplate().Maps("spec", "containers")) == 0 {
		im.log.Errorf(o.at, "%s has no containers", o.id)
	}
	im.originals = append(im.originals, o)
}

// readTyped checks an object against Kubernetes' own type, and gives each value the type that it has there.
func (im *importer) readTyped(root *document.Node, o *original) {
	schema := kinds.BuiltIn().Of(o.id).Schema
	if schema == nil {
		return
	}
	if version := o.Text("apiVersion"); version != schema.APIVersion {
		o.whyRaw = fmt.Sprintf("it is %s, and not %s", version, schema.APIVersion)
		return
	}
	written := root.Without("status").Without("metadata", "managedFields")
	read, err := apitypes.Of(reflect.TypeOf(schema.New()).Elem()).Read(written, "")
	for _, problem := range diaglog.Problems(err) {
		switch {
		case strings.Contains(problem.Message, "needs the field"):
			// The server does without some of these, such as serviceName. The render finds the others.
			continue
		case strings.Contains(problem.Message, "has no field"):
			// A later release of Kubernetes may know the field, so the object is passed on as it is.
			o.whyRaw = problem.Message
			problem.Severity = diag.Warning
		}
		im.log.Add(diag.List{problem})
	}
	if fields, isRead := read.(map[string]any); isRead && o.whyRaw == "" {
		o.Object = fields
	}
}

// isMadeByCluster reports whether kubectl get has listed what nobody applied, such as the Job of a CronJob.
func isMadeByCluster(object manifest.Object) bool {
	for _, owner := range object.Maps("metadata", "ownerReferences") {
		if owner["controller"] == true {
			return true
		}
	}
	id := object.ID()
	isRootCertificate := id.Type() == "ConfigMap" && id.Name == "kube-root-ca.crt"
	isAPIServer := id.Type() == "Service" && id.Name == "kubernetes" && id.Namespace == "default"
	return isRootCertificate || isAPIServer
}

// dropServerFields removes what kubectl get adds.
func dropServerFields(object manifest.Object) {
	delete(object, "status")
	serverFields := []string{"uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink"}
	for _, field := range serverFields {
		take(object, "metadata", field)
	}
	for _, key := range manifest.Keys(object.Map("metadata", "annotations")) {
		isServers := key == corev1.LastAppliedConfigAnnotation || key == "deployment.kubernetes.io/revision"
		if isServers || manifest.IsBookkeeping(key) {
			take(object, "metadata", "annotations", key)
		}
	}
	switch object.ID().Type() {
	case "Service":
		// The server fills in clusterIPs. Without that field, clusterIP is an address that the user chose.
		if take(object, "spec", "clusterIPs") != nil {
			if object.Text("spec", "clusterIP") != corev1.ClusterIPNone {
				take(object, "spec", "clusterIP")
			}
			if object.Text("spec", "ipFamilyPolicy") == string(corev1.IPFamilyPolicySingleStack) {
				take(object, "spec", "ipFamilies")
			}
		}
	case "Job.batch":
		if object.Get("spec", "manualSelector") != true {
			dropJobIdentity(object)
		}
	}
}

// dropJobIdentity removes the selector and the labels that tie a Job to one run of it.
func dropJobIdentity(job manifest.Object) {
	if take(job, "spec", "selector") == nil {
		return
	}
	for _, key := range []string{batchv1.ControllerUidLabel, batchv1.JobNameLabel, "controller-uid", "job-name"} {
		take(job, "metadata", "labels", key)
		take(job, "spec", "template", "metadata", "labels", key)
	}
}

func (im *importer) find(id manifest.ID) *original {
	for _, o := range im.originals {
		if o.id == id {
			return o
		}
	}
	return nil
}

// nearby lists the originals of a kind in the workload's namespace.
func (w *workload) nearby(kind string) []*original {
	var found []*original
	for _, o := range w.originals {
		if o.id.Type() == kind && o.id.Namespace == w.namespace() {
			found = append(found, o)
		}
	}
	return found
}

// named returns the original of a kind and a name in the workload's namespace, or nil.
func (w *workload) named(kind, name string) *original {
	kind, group, _ := strings.Cut(kind, ".")
	return w.find(manifest.ID{Group: group, Kind: kind, Namespace: w.namespace(), Name: name})
}

// isOnlyUserOf reports whether no original but this workload refers to an object.
func (w *workload) isOnlyUserOf(used *original) bool {
	for _, o := range w.originals {
		if o == w.controller || o == used {
			continue
		}
		kind := kinds.BuiltIn().Of(o.id)
		for _, target := range kind.Targets(o.Object) {
			if target.ID == used.id {
				return false
			}
		}
		// Nothing says where another operator's kind names objects, so any text in it may.
		if !kind.Native && slices.Contains(textsIn(o.Get("spec")), used.id.Name) {
			return false
		}
	}
	return true
}
