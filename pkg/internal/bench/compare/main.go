//go:build linux

// Command compare times whole processes: score-krm, and score-k8s if SCORE_K8S names its binary.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/score-krm/score-krm/pkg/internal/bench"
	"github.com/score-krm/score-krm/pkg/internal/manifest"
)

// sample is one run, in milliseconds and MiB.
type sample struct{ cpu, wall, memory float64 }

func main() {
	ours, err := filepath.Abs(os.Args[len(os.Args)-1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("| Workloads | Runs | score-krm: CPU, wall, memory | score-k8s: CPU, wall, memory | Times faster: CPU, wall |\n|---|---|---|---|---|")
	for _, linked := range []bool{false, true} {
		for _, size := range []struct{ count, runs int }{{1, 31}, {100, 7}, {1000, 3}, {10000, 3}} {
			peer := os.Getenv("SCORE_K8S")
			if linked || size.count > 1000 { // it has no policies, and would take hours
				peer = ""
			}
			if err := compare(ours, peer, size.count, size.runs, linked); err != nil {
				log.Fatal(err)
			}
		}
	}
}

func compare(ours, peer string, count, runs int, linked bool) error {
	dir, err := os.MkdirTemp("", "score-krm-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	files := bench.Workloads(count, linked)
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o644); err != nil {
			return err
		}
	}
	names := manifest.Keys(files)
	var own, theirs []sample
	for range runs { // in turn, so that a noisy minute hits both
		s, err := measure(dir, append([]string{ours, "render"}, names...))
		if own = append(own, s); err == nil && peer != "" {
			s, err = measure(dir, []string{peer, "init", "--no-sample"}, append([]string{peer, "generate"}, names...))
			theirs = append(theirs, s)
		}
		if err != nil {
			return err
		}
	}
	label, a, comparison := fmt.Sprint(count), median(own), " |"
	if linked {
		label += ", linked"
	}
	if theirs != nil {
		b := median(theirs)
		comparison = fmt.Sprintf("%v | %.1f×, %.1f×", b, b.cpu/a.cpu, b.wall/a.wall)
	}
	fmt.Printf("| %s | %d | %v | %s |\n", label, runs, a, comparison)
	return nil
}

func (s sample) String() string {
	return fmt.Sprintf("%.0f ms, %.0f ms, %.0f MiB", s.cpu, s.wall, s.memory)
}

// measure runs commands one after another, from a clean state. Each writes its manifests to a file.
func measure(dir string, commands ...[]string) (s sample, err error) {
	if err := os.RemoveAll(filepath.Join(dir, ".score-k8s")); err != nil {
		return s, err
	}
	out, err := os.Create(filepath.Join(dir, "output.txt"))
	if err != nil {
		return s, err
	}
	defer func() { _ = out.Close() }()
	for _, command := range commands {
		cmd := exec.CommandContext(context.Background(), command[0], command[1:]...)
		cmd.Dir, cmd.Stdout, cmd.Stderr = dir, out, out
		start := time.Now()
		if err := cmd.Run(); err != nil {
			return s, fmt.Errorf("%s %s: %w", command[0], command[1], err)
		}
		s.wall += time.Since(start).Seconds() * 1000
		s.cpu += (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds() * 1000
		if usage, ok := cmd.ProcessState.SysUsage().(*syscall.Rusage); ok {
			s.memory = max(s.memory, float64(usage.Maxrss)/1024)
		}
	}
	return s, nil
}

func median(samples []sample) sample {
	of := func(field func(sample) float64) float64 {
		values := make([]float64, len(samples))
		for i, s := range samples {
			values[i] = field(s)
		}
		slices.Sort(values)
		return values[len(values)/2]
	}
	return sample{of(func(s sample) float64 { return s.cpu }), of(func(s sample) float64 { return s.wall }), of(func(s sample) float64 { return s.memory })}
}
