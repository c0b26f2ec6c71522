// Package limit holds the bounds on input. They keep one repository from
// exhausting a repo-server that many teams share.
package limit

const (
	// FileBytes bounds one input file.
	FileBytes = 4 << 20
	// TotalBytes bounds all the files that one render reads.
	TotalBytes = 128 << 20
	// Nesting bounds the depth of a document.
	Nesting = 100
	// Values bounds the keys and values of one file, with aliases expanded.
	Values = 500_000
	// Workloads bounds the workloads among the inputs.
	Workloads = 10_000
	// ForEach bounds the objects of one forEach.
	ForEach = 1_000
	// InstanceDepth bounds the instances that are expanded inside each other.
	InstanceDepth = 10
	// Cost bounds the CEL cost of one use of a blueprint.
	Cost = 1_000_000
	// TextBytes bounds what the placeholders of one workload, or one expression, may produce.
	TextBytes = 4 << 20
	// ObjectBytes bounds one object, as the API server's store does.
	ObjectBytes = 3 << 19
	// Symlinks bounds the links that one path may pass through.
	Symlinks = 40
)
