package pod

import (
	"encoding/json"

	"sigs.k8s.io/kustomize/api/hasher"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// clientSideApplyBytes leaves room below the 256 KiB annotation in which kubectl keeps a copy of the object.
const clientSideApplyBytes = 240 << 10

// FilesName is the name of a workload's ConfigMap, before its hash.
func FilesName(workload string) string { return workload + "-files" }

// configMap returns the ConfigMap of the files that hold no secret, or nil if there are none.
func (b *builder) configMap() manifest.Object {
	if b.files.plain == nil {
		return nil
	}
	object := newObject("v1", "ConfigMap", FilesName(b.name))
	if len(b.files.text) > 0 {
		object["data"] = manifest.TextMap(b.files.text)
	}
	if len(b.files.binary) > 0 {
		object["binaryData"] = manifest.TextMap(b.files.binary)
	}
	hash, err := contentHash(object)
	b.log.Fail(b.Pos(), err)
	object.Set(FilesName(b.name)+"-"+hash, "metadata", "name")

	if b.files.mayBeLarge() && b.files.encodedSize() > clientSideApplyBytes {
		object.AddToAnnotation(manifest.SyncOptionsAnnotation, "ServerSideApply=true")
		b.log.Warnf(b.Pos(), "the files of workload %q are too large for client-side apply", b.name).
			Hint("Argo CD is told to apply them server-side; with kubectl, add --server-side")
	}
	return object
}

// contentHash is the suffix that kustomize gives, so that every host gets the same name.
func contentHash(configMap manifest.Object) (string, error) {
	node := &yaml.Node{Kind: yaml.MappingNode}
	add := func(parent *yaml.Node, key string, child *yaml.Node) {
		parent.Content = append(parent.Content, quoted(key), child)
	}
	add(node, "kind", quoted("ConfigMap"))
	for _, field := range []string{"data", "binaryData"} {
		entries := &yaml.Node{Kind: yaml.MappingNode}
		for key, text := range configMap.TextsByKey(field) {
			add(entries, key, quoted(text))
		}
		if len(entries.Content) > 0 {
			add(node, field, entries)
		}
	}
	return new(hasher.Hasher).Hash(yaml.NewRNode(node))
}

// quoted makes a node that reads back exactly. The hasher writes nodes out as YAML before it hashes them.
func quoted(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: yaml.NodeTagString, Style: yaml.DoubleQuotedStyle, Value: text}
}

// mayBeLarge is a quick estimate that is never too low, so that the usual small files need not be encoded.
func (s *fileSet) mayBeLarge() bool {
	const (
		mostPerByte = 6   // JSON writes a control character as \u0000
		mostPerFile = 300 // a key of up to 253 characters, and punctuation
	)
	return mostPerByte*s.bytes+mostPerFile*len(s.plain) > clientSideApplyBytes
}

// encodedSize is about how much of kubectl's annotation the files take, which holds them as JSON.
func (s *fileSet) encodedSize() int {
	content := map[string]any{"kind": "ConfigMap", "name": "", "data": s.text}
	if len(s.binary) > 0 {
		content["binaryData"] = s.binary
	}
	encoded, _ := json.Marshal(content) // text always encodes
	return len(encoded)
}
