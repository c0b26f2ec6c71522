package kinds

import (
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// Server says what a database server's disk depends on.
type Server struct {
	Image          Path `json:"image" shape:"format=field required=true" doc:"Its image, whose tag starts with the version."`
	Database       Path `json:"database" shape:"format=field" doc:"A name that is only read when the server is first made."`
	MinorDowngrade bool `json:"minorDowngrade" doc:"An older minor version can read the disk of a newer one."`
	Members        Path `json:"members" shape:"format=field" doc:"Its number of nodes, if its operator cannot take one away."`

	// AnyEngine says that the kind runs whatever image it is given, so that one engine may meet another's disk.
	AnyEngine bool
	// read replaces Image and Database, for a kind that keeps them in no plain field.
	read func(manifest.Object) (image, database string)
}

// Of returns the image and the database of one server.
func (s *Server) Of(o manifest.Object) (image, database string) {
	if s.read != nil {
		return s.read(o)
	}
	return s.Image.Text(o), s.Database.Text(o)
}

// serverInPod describes a kind whose pods may be a database. The server is the container that has a disk.
func serverInPod(pods Pods) *Server {
	read := func(o manifest.Object) (image, database string) {
		var server manifest.Object
		for _, container := range pods.Template.Map(o).Maps("spec", "containers") {
			// Of several with a disk, one that runs a known engine wins over a helper that makes backups.
			isEngine := EngineOf(container.Text("image")) != ""
			isBetter := server == nil || (isEngine && EngineOf(server.Text("image")) == "")
			if isBetter && len(pods.Disks(o, container)) > 0 {
				server = container
			}
		}
		for _, variable := range server.Maps("env") {
			if slices.Contains(databaseVariables, variable.Text("name")) {
				database = variable.Text("value")
			}
		}
		return server.Text("image"), database
	}
	return &Server{AnyEngine: true, read: read}
}
