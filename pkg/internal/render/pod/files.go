package pod

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"path"
	"strconv"
	"strings"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/value"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

const (
	filesVolume   = "score-files"
	secretsVolume = "score-secrets"
)

// fileSet is the files of all containers, sorted by where their content lives.
type fileSet struct {
	// text and binary are the ConfigMap's data and binaryData, and bytes is their size before encoding.
	text, binary map[string]string
	bytes        int
	// keys are those that newKey has given out.
	keys map[string]bool
	// plain files come from the ConfigMap, and secret ones from Secrets.
	plain  []corev1.KeyToPath
	secret []secretFile
	// templated has the files that mix text with secrets, which External Secrets puts together.
	templated secretSet
}

// secretFile comes from a Secret. An empty name is the one that templated makes.
type secretFile struct {
	secretName string
	item       corev1.KeyToPath
}

// fileMounts mounts each file by itself, so that the rest of its folder stays visible.
func (b *builder) fileMounts(container string) []corev1.VolumeMount {
	var mounts []corev1.VolumeMount
	files := b.Containers[container].Files
	for _, target := range manifest.Keys(files) {
		content, at := b.content(container, target)
		key := b.files.newKey(container, path.Clean(target))
		item := corev1.KeyToPath{Key: key, Path: key}
		if mode, err := strconv.ParseInt(strings.TrimPrefix(files[target].Mode, "0o"), 8, 32); err == nil {
			item.Mode = new(int32(mode))
		}
		volume := b.addFile(item, content, at)
		mounts = append(mounts, corev1.VolumeMount{
			Name: volume, MountPath: path.Clean(target), SubPath: key, ReadOnly: true,
		})
	}
	return mounts
}

func (b *builder) content(container, target string) (value.Text, diag.Position) {
	file := b.Containers[container].Files[target]
	locate := func(field string) diag.Position { return b.Locate("containers", container, "files", target, field) }
	text := ""
	at := locate("content")
	switch {
	case file.Content != nil:
		text = *file.Content
	case file.BinaryContent != nil:
		data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(*file.BinaryContent), ""))
		at = locate("binaryContent")
		if err != nil {
			b.log.Errorf(at, "binaryContent is not base64").Hint("use content for text")
		}
		return value.Plain(string(data)), at
	case file.Source != nil:
		at = locate("source")
		data, err := b.ReadSource(*file.Source)
		if err != nil {
			b.log.Fail(at, fmt.Errorf("cannot read the source %q: %w", *file.Source, err))
			return nil, at
		}
		text = string(data)
		b.pod.Sources[*file.Source] = data
	}
	if file.NoExpand || isBinary(text) {
		return value.Plain(text), at
	}
	pieces, err := score.Split(text)
	if err != nil {
		b.log.Errorf(at, "%v", err).Hint(hints.Of(err) + ", or set noExpand: true on the file")
	}
	return b.expand(pieces, at), at
}

func isBinary(text string) bool { return !utf8.ValidString(text) || strings.Contains(text, "\x00") }

// lostByKustomize reports whether kustomize's YAML output changes or refuses a character.
func lostByKustomize(r rune) bool { return (r >= 0x7f && r <= 0x9f) || r == 0xfffe || r == 0xffff }

// addFile stores the content, and returns the name of the volume that has it.
func (b *builder) addFile(item corev1.KeyToPath, content value.Text, at diag.Position) string {
	if literal, ok := content.Literal(); ok {
		b.addPlainFile(item, literal, at)
		return filesVolume
	}
	for _, part := range content {
		switch part.(type) {
		case value.PodField:
			b.log.Errorf(at, "a file cannot hold %s, which only a variable can read", part).
				Hint("pass it as a variable, or write $${pod.…} to keep it as text")
			return secretsVolume
		case value.ConfigKey:
			b.log.Errorf(at, "a file cannot hold %s, which only exists in the cluster", part).
				Hint(`mount it under volumes, with source: "${resources.KEY}" and the key as its path`)
			return secretsVolume
		}
	}
	if len(content) == 1 { // the whole file is one secret
		key := b.locateSecret(content[0])
		item.Key = key.Key
		b.files.secret = append(b.files.secret, secretFile{key.Name, item})
		return secretsVolume
	}
	const hint = "pass the secret as a variable, or mount it as a file of its own"
	for _, part := range content {
		if secret, inCluster := part.(value.ClusterSecret); inCluster {
			b.log.Errorf(at, "this file mixes text with the key %q of Secret %q, which only exists in the cluster",
				secret.Key, secret.Name).Hint(hint)
			return secretsVolume
		}
	}
	if b.WithoutStore {
		const message = "this file mixes text with a secret, which takes External Secrets, and the Environment has none"
		b.log.Errorf(at, message).Hint(hint)
		return secretsVolume
	}
	b.files.templated.addTemplate(item.Key, content)
	b.files.secret = append(b.files.secret, secretFile{item: item})
	return secretsVolume
}

func (b *builder) addPlainFile(item corev1.KeyToPath, content string, at diag.Position) {
	if isBinary(content) || strings.ContainsFunc(content, lostByKustomize) {
		b.files.binary[item.Key] = base64.StdEncoding.EncodeToString([]byte(content))
	} else {
		b.files.text[item.Key] = content
	}
	b.files.plain = append(b.files.plain, item)
	fitted := b.files.bytes <= corev1.MaxSecretSize
	b.files.bytes += len(content)
	if fitted && b.files.bytes > corev1.MaxSecretSize {
		b.log.Errorf(at, "with this file, the workload's files pass a ConfigMap's limit of 1 MiB").
			Hint("put large files in the image")
	}
}

// newKey derives a file's key from its container and path alone, so that an overlay's patch keeps matching.
func (s *fileSet) newKey(container, target string) string {
	const longest = 200
	if s.keys == nil {
		s.keys = map[string]bool{}
		s.text = map[string]string{}
		s.binary = map[string]string{}
	}
	key := container + strings.Map(func(r rune) rune {
		if isAlphanumeric(r) || r == '-' || r == '.' {
			return r
		}
		return '_'
	}, target)
	if s.keys[key] || len(key) > longest {
		key = key[:min(len(key), longest)] + "_" + manifest.Hash(container, target)
	}
	s.keys[key] = true
	return key
}

func (b *builder) addFileVolumes(configMapName string) {
	if b.files.plain != nil {
		b.spec.Volumes = append(b.spec.Volumes, corev1.Volume{Name: filesVolume, VolumeSource: corev1.VolumeSource{
			ConfigMap: &corev1.ConfigMapVolumeSource{
				LocalObjectReference: corev1.LocalObjectReference{Name: configMapName},
				Items:                b.files.plain,
			},
		}})
	}
	if b.files.secret == nil {
		return
	}
	projected := &corev1.ProjectedVolumeSource{}
	templated := b.templatedName()
	for _, file := range b.files.secret {
		file.secretName = cmp.Or(file.secretName, templated)
		projected.Sources = append(projected.Sources, corev1.VolumeProjection{Secret: &corev1.SecretProjection{
			LocalObjectReference: corev1.LocalObjectReference{Name: file.secretName},
			Items:                []corev1.KeyToPath{file.item},
		}})
	}
	b.spec.Volumes = append(b.spec.Volumes, corev1.Volume{
		Name:         secretsVolume,
		VolumeSource: corev1.VolumeSource{Projected: projected},
	})
}
