package bench_test

import (
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/engine/catalog"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/bind"
	"github.com/score-krm/score-krm/pkg/internal/render/compose"
	"github.com/score-krm/score-krm/pkg/internal/render/emit"
	"github.com/score-krm/score-krm/pkg/internal/render/link"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/render/pipeline"
	"github.com/score-krm/score-krm/pkg/internal/render/resolve"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
	"github.com/score-krm/score-krm/pkg/internal/test/bench"
)

func sources(count int, linked bool) load.Sources {
	return load.Sources{Files: bench.Workloads(count, linked)}
}

// Under the race detector, this is what shows that workloads can be rendered side by side.
func TestManyWorkloads(t *testing.T) {
	const count = 200
	result, err := pipeline.Run(pipeline.Job{Sources: sources(count, true)})
	require.NoError(t, err)
	require.Len(t, result.Objects, count*16+2)
}

func BenchmarkLoad(b *testing.B) {
	for files := sources(100, false); b.Loop(); {
		_, problems := load.Load(files)
		require.Empty(b, problems)
	}
}

// loaded returns a hundred workloads, and the default Environment.
func loaded(b *testing.B) ([]load.Workload, *bind.Environment) {
	b.Helper()
	inputs, _ := load.Load(sources(100, false))
	chosen, _ := environment.Select(environment.Choice{}, nil, catalog.Environment)
	providers, err := catalog.New(nil)
	require.NoError(b, err)
	env, err := bind.NewEnvironment(chosen, providers, nil, nil)
	require.NoError(b, err)
	return inputs.Workloads, env
}

func bound(workloads []load.Workload, env *bind.Environment) resolve.Request {
	request := resolve.Request{Environment: env}
	for _, w := range workloads {
		request.Workloads = append(request.Workloads, bind.Bind(w, env))
	}
	return request
}

func BenchmarkBind(b *testing.B) {
	for workloads, env := loaded(b); b.Loop(); {
		bound(workloads, env)
	}
}

func BenchmarkResolveAndLink(b *testing.B) {
	for request := bound(loaded(b)); b.Loop(); {
		resolved, _ := resolve.Resolve(request)
		_, problems := link.Link(resolved.Workloads)
		require.Empty(b, problems)
	}
}

func BenchmarkComposeAndEmit(b *testing.B) {
	resolved, _ := resolve.Resolve(bound(loaded(b)))
	linked, _ := link.Link(resolved.Workloads)
	for b.Loop() {
		for _, w := range linked.Workloads {
			composed := compose.Compose(w, resolved.Environment, compose.Options{})
			_, problems := emit.Workload(&composed, resolved.Environment, emit.Options{})
			require.Empty(b, problems)
			for key := range w.Needs {
				_, err := emit.Private(&composed, key, 0)
				require.NoError(b, err)
			}
		}
	}
}

func benchmarkRender(b *testing.B, count int, linked bool) {
	b.Helper()
	for job := (pipeline.Job{Sources: sources(count, linked)}); b.Loop(); {
		result, err := pipeline.Run(job)
		require.NoError(b, err)
		require.NoError(b, manifest.WriteStream(io.Discard, result.Rendered()))
	}
}

func BenchmarkRenderOne(b *testing.B)      { benchmarkRender(b, 1, false) }
func BenchmarkRenderThousand(b *testing.B) { benchmarkRender(b, 1000, false) }
func BenchmarkRenderLinked(b *testing.B)   { benchmarkRender(b, 1000, true) }
