package kinds

import (
	"fmt"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

const postgresGroup = "postgresql.cnpg.io"

func cloudNativePG() []group {
	makesAppSecret := func(o manifest.Object) bool { return o.Get("spec", "bootstrap", "initdb", "secret") == nil }
	makesSuperuserSecret := func(o manifest.Object) bool {
		return o.Get("spec", "enableSuperuserAccess") == true && o.Get("spec", "superuserSecret") == nil
	}
	losesWALDisk := func(_, after manifest.Object) bool { return after.Get("spec", "walStorage") == nil }
	const postgresUser = 26
	cluster := Kind{
		Kind:   "Cluster",
		Name:   NameRule{MaxLength: 50, Host: true},
		Check:  checkPostgres,
		Images: []Path{"spec.imageName"},
		Creates: []Created{
			{Kind: "Service", Suffix: "-rw"},
			{Kind: "Service", Suffix: "-ro"},
			{Kind: "Service", Suffix: "-r"},
			{Kind: "Secret", Suffix: "-app", When: makesAppSecret},
			{Kind: "Secret", Suffix: "-superuser", When: makesSuperuserSecret},
			{Kind: "ServiceAccount"},
		},
		Data: &Data{
			Holds: Database,
			Sizes: []Path{"spec.storage.size", "spec.walStorage.size"},
			Settled: []Path{
				"spec.storage.storageClass", "spec.bootstrap.initdb.owner", "spec.bootstrap.initdb.encoding",
				"spec.bootstrap.initdb.locale", "spec.bootstrap.recovery",
			},
			BackedUp: postgresBackups,
			Starts: func(o manifest.Object) string {
				if o.Get("spec", "bootstrap", "recovery") != nil {
					return "is restored from a backup"
				}
				return startsEmpty
			},
		},
		Immutable: []Immutable{
			{Path: "spec.postgresUID", Default: int64(postgresUser)},
			{Path: "spec.postgresGID", Default: int64(postgresUser)},
			{Path: "spec.walStorage", When: losesWALDisk},
		},
		Restarts: []Path{"spec.resources", "spec.affinity", "spec.env", "spec.plugins"},
		Permits:  superuser,
		Server:   &Server{Image: "spec.imageName", Database: "spec.bootstrap.initdb.database", MinorDowngrade: true},
	}
	described := []Kind{cluster, postgresDatabase(), postgresRole(), scheduledBackup()}
	return []group{{name: postgresGroup, operator: "CloudNativePG", kinds: described}, barmanCloud()}
}

// applied is how the operator reports on what it makes inside a server.
var applied = State{Path: "status.applied", Is: "true", Message: "status.message"}

func postgresDatabase() Kind {
	return Kind{
		Kind: "Database",
		Data: &Data{
			Holds: Database,
			// One that only adds extensions to a Cluster's own database is not kept, and drops nothing when it goes.
			When: func(o manifest.Object) bool {
				return o.Kept() || o.Text("spec", "databaseReclaimPolicy") == "delete"
			},
			On:     &Reference{Path: "spec.cluster.name", Group: postgresGroup, Kind: "Cluster"},
			Starts: func(manifest.Object) string { return "starts empty unless its server has it from a restore" },
		},
		Immutable: []Immutable{{Path: "spec.name"}, {Path: "spec.cluster.name"}},
		Ready:     []State{applied},
	}
}

func postgresRole() Kind {
	return Kind{
		Kind:      "DatabaseRole",
		Data:      &Data{Holds: "database role", When: manifest.Object.Kept, NeedsNoBackup: true},
		Immutable: []Immutable{{Path: "spec.name"}, {Path: "spec.cluster.name"}},
		Ready:     []State{applied},
	}
}

func superuser(cluster manifest.Object) []Grant {
	if cluster.Get("spec", "enableSuperuserAccess") != true {
		return nil
	}
	return []Grant{{What: "log in as the superuser"}}
}

func checkPostgres(cluster manifest.Object) []Fault {
	faults := checkRecoveryTime(cluster)
	if storage := cluster.Map("spec", "storage"); storage.Text("size") == "" && storage.Get("pvcTemplate") == nil {
		faults = append(faults, Fault{Message: "CloudNativePG needs spec.storage.size"})
	}
	image, _, _ := strings.Cut(cluster.Text("spec", "imageName"), "@")
	_, tag, _ := manifest.SplitImage(image)
	startsWithDigit := tag != "" && tag[0] >= '0' && tag[0] <= '9'
	if image != "" && !startsWithDigit {
		const wanted = "CloudNativePG needs an image whose tag starts with the PostgreSQL version"
		faults = append(faults, Fault{Message: fmt.Sprintf("%s, not %q", wanted, image)})
	}
	return faults
}
