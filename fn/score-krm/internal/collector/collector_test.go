package collector

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func metric(name string) uint64 {
	samples := []metrics.Sample{{Name: name}}
	metrics.Read(samples)
	return samples[0].Value.Uint64()
}

func TestTheHeapIsBoundedUntilTheFirstCollectionAndFreeToGrowAfterIt(t *testing.T) {
	putOffFirstCollection()
	assert.EqualValues(t, firstCollectionAt, metric("/gc/gomemlimit:bytes"))
	assert.Less(t, metric("/gc/heap/goal:bytes"), uint64(firstCollectionAt))

	runtime.GC()
	isLifted := func() bool { return metric("/gc/gomemlimit:bytes") > firstCollectionAt }
	assert.Eventually(t, isLifted, time.Minute, time.Millisecond)
	assert.EqualValues(t, laterPercent, metric("/gc/gogc:percent"))
}
