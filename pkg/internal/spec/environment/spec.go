// Package environment reads Environments, in which a platform team says how
// one place provides what workloads ask for.
package environment

import (
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/spec/apigroup"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
)

// File is an Environment document.
type File struct {
	APIVersion string            `json:"apiVersion" shape:"required=true enum=score-krm.dev/v1alpha1"`
	Kind       string            `json:"kind" shape:"required=true enum=Environment"`
	Metadata   apigroup.Metadata `json:"metadata" open:"true" shape:"required=true"`
	Spec       Spec              `json:"spec"`
}

// Spec is an Environment as it is written.
type Spec struct {
	Extends         []string                      `json:"extends" single:"true" shape:"format=label" doc:"Another Environment, or a list in which later ones win. Maps merge and the child wins; lists of rules add up."`
	Domain          string                        `json:"domain" shape:"format=hostname default=localhost" doc:"What host names end in."`
	KeepData        bool                          `json:"keepData" shape:"default=true" doc:"Protect volumes and databases from pruning. It is always false under preview."`
	SecretStore     shape.Later[SecretStore]      `json:"secretStore" doc:"Where secrets come from."`
	ConsumerCluster string                        `json:"consumerCluster" shape:"format=label" doc:"The tenant's name in provider and host objects, and krop's consumer-cluster annotation."`
	ExpandInstances bool                          `json:"expandInstances" doc:"Replace an instance that a template makes with its objects, if its kro definition is among the inputs."`
	Values          map[string]*document.Node     `json:"values" doc:"What a resource of type environment offers: text, or {secret: {key, property}}. Options and settings can read the text."`
	Settings        map[string]*document.Node     `json:"settings" doc:"By blueprint name."`
	Bindings        []Binding                     `json:"bindings" doc:"What serves a resource. The first match wins, the child's first."`
	Addons          []string                      `json:"addons" doc:"Blueprints that run for each workload, or once."`
	Policies        []string                      `json:"policies" doc:"ValidatingAdmissionPolicies among the inputs, which judge the final objects."`
	Defaults        shape.Later[options.Platform] `json:"defaults" doc:"Options that a Score file may override."`
	Profiles        []ProfileRule                 `json:"profiles" doc:"The profile of a workload that names none. The first match wins, the child's first; with none, defaults decides."`
	Overrides       []Override                    `json:"overrides" doc:"Rules that win over the Score file, in order, the parent's first."`
}

// SecretStore names a store that exists, or describes one to make for each workload.
type SecretStore struct {
	Kind            string `json:"kind" shape:"enum=ClusterSecretStore,SecretStore,Secret default=ClusterSecretStore" doc:"The kind of an existing store. Secret is for a cluster without External Secrets: each path is a Secret that you make."`
	Name            string `json:"name" shape:"format=id default=vault-backend" doc:"The name of an existing store."`
	Vault           *Vault `json:"vault" doc:"Instead, make a SecretStore for each workload, which logs in as its ServiceAccount."`
	Version         string `json:"version" shape:"enum=v1,v1beta1 default=v1" doc:"The External Secrets API. Releases before 0.16 need v1beta1."`
	RefreshInterval string `json:"refreshInterval" shape:"format=duration default=1h" doc:"How often secrets are read again."`
}

// APIVersion is that of ExternalSecret and SecretStore.
func (s SecretStore) APIVersion() string { return "external-secrets.io/" + s.Version }

// Vault is a HashiCorp Vault or OpenBao with a KV v2 engine and Kubernetes auth.
type Vault struct {
	Server    string   `json:"server" shape:"required=true format=url" doc:"Its URL."`
	Mount     string   `json:"mount" shape:"default=secret" doc:"The path of the KV engine."`
	Role      string   `json:"role" doc:"The role to log in as; the workload's name by default."`
	AuthPath  string   `json:"authPath" shape:"default=kubernetes" doc:"The path of the Kubernetes auth method."`
	Audiences []string `json:"audiences" doc:"The token's audiences, which Vault asks for from 1.21."`
}

// Binding says what serves the resources that it matches.
type Binding struct {
	Match       ResourceMatch             `json:"match" shape:"required=true"`
	Blueprint   string                    `json:"blueprint" doc:"A blueprint, a kro definition or a provisioner's uri; the type's own by default."`
	Params      *document.Node            `json:"params" doc:"Defaults. The Score file's params win."`
	Settings    *document.Node            `json:"settings" doc:"Laid over the blueprint's settings."`
	Outputs     map[string]*document.Node `json:"outputs" doc:"Instead of a blueprint: the outputs of something made elsewhere. Params are ignored."`
	Contributes *document.Node            `json:"contributes" doc:"Beside outputs: what it adds to its workload, as in a blueprint."`
	Refuse      string                    `json:"refuse" shape:"minLength=1" doc:"Instead: make such a resource an error, with this advice."`
	Owner       string                    `json:"owner" shape:"format=name" doc:"For a shared resource under only: the workload whose render emits it."`

	// Node is the binding as it was written.
	Node *document.Node
	// Inline holds Outputs and Contributes as a blueprint. It is nil if the binding has neither.
	Inline *InlineBlueprint
}

// InlineBlueprint is the blueprint that a binding's own outputs stand for, not yet compiled.
type InlineBlueprint struct {
	Outputs     map[string]*document.Node
	Contributes *document.Node
}

// ResourceMatch picks resources. Every field that is set must match.
type ResourceMatch struct {
	Type     string            `json:"type" shape:"required=true format=type"`
	Class    string            `json:"class" shape:"format=type"`
	ID       string            `json:"id" shape:"format=id"`
	Workload string            `json:"workload" shape:"format=name" doc:"Never matches a shared resource."`
	Team     string            `json:"team" shape:"format=labelValue minLength=1" doc:"The workload's team. Never matches a shared resource."`
	Labels   map[string]string `json:"labels" doc:"The workload's labels. Never matches a shared resource."`

	Expressions []LabelExpression `json:"matchExpressions" doc:"Conditions on the workload's labels. Never matches a shared resource."`
}

// ProfileRule gives a profile to the workloads that it matches, unless they name their own.
type ProfileRule struct {
	Match   WorkloadMatch `json:"match" doc:"All workloads by default."`
	Profile string        `json:"profile" shape:"required=true format=label" doc:"The blueprint that runs their pods."`
}

// Override changes the workloads that it matches.
type Override struct {
	Match    WorkloadMatch                 `json:"match" doc:"All workloads by default."`
	Platform shape.Later[options.Platform] `json:"platform" doc:"Options."`
	Score    *document.Node                `json:"score" doc:"A JSON merge patch for the Score file."`
}

// WorkloadMatch picks workloads, as the layers below the override leave them.
type WorkloadMatch struct {
	Name      string            `json:"name" shape:"format=name"`
	Namespace string            `json:"namespace" shape:"format=label"`
	Team      string            `json:"team" shape:"format=labelValue minLength=1"`
	Profile   string            `json:"profile" shape:"format=label"`
	Labels    map[string]string `json:"labels"`

	Expressions []LabelExpression `json:"matchExpressions" doc:"Conditions on its labels. All must hold."`
	HasPorts    *bool             `json:"hasPorts" doc:"Whether its service has ports."`
}

// Shape reads an Environment document.
var Shape = shape.For[File]()

var secretStoreShape = shape.For[SecretStore]()
