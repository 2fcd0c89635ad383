package benchmark

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const (
	secretsDir = "secrets"
	// leavesPerCluster gives 100 clusters at FullSize.
	leavesPerCluster = 15
)

func secretsTopic(size Size) topic {
	fleet := sealedFleet{Size{1, 1, max(2, len(size.leaves())/leavesPerCluster)}.leaves()}
	return topic{
		cases: []benchCase{{
			name: "seal", scales: true,
			title: fmt.Sprintf("`fleetgen secret set --no-cache` for %d clusters, with master copies", len(fleet.leaves)),
			dir:   secretsDir, setUp: fleet.setUp,
			// The secret is new in each run, so that every leaf's module is edited too.
			prepare: []command{{"git", "reset", "-q", "--hard"}, {"git", "clean", "-qfd"}},
			timed:   []command{cold("secret", "set", "db", "password", "--generate")},
			check:   allOf(prints(fmt.Sprintf("sealed in %d lea", len(fleet.leaves))), fleet.check),
		}},
		targets: []target{fasterThan("seal", "eval")},
	}
}

// sealedFleet is one env of one of the benchmark's apps. Each cluster has a certificate file of its own.
// All hold one key, of the controller's default size, because making keys is slow and sealing gains nothing by it.
type sealedFleet struct{ leaves []leaf }

func (s sealedFleet) setUp(ctx context.Context, w workspace) error {
	repo, err := w.newProject(secretsDir, s.leaves, lean)
	if err != nil {
		return err
	}
	err = w.runAll(ctx, secretsDir,
		command{
			"openssl", "req", "-x509", "-newkey", "rsa:4096", "-nodes", "-subj", "/O=sealed-secrets",
			"-keyout", "cluster.key", "-out", "cluster.pem",
		},
		command{"age-keygen", "-o", "identity.txt"},
		command{"age-keygen", "-y", "-o", "fleet/recipients.txt", "identity.txt"},
	)
	if err != nil {
		return err
	}
	certificate, err := os.ReadFile(repo.path("cluster.pem"))
	if err != nil {
		return err
	}
	var table strings.Builder
	for _, leaf := range s.leaves {
		fmt.Fprintf(&table, "[%[1]q] { sealingCert = \"%[1]s.pem\" }\n", leaf.Cluster)
		if err := os.WriteFile(repo.path("fleet/"+leaf.Cluster+".pem"), certificate, 0o644); err != nil {
			return err
		}
	}
	clusters := edit{"fleet/fleet.pkl", "configMaps {", "clusters {\n" + table.String() + "}\nconfigMaps {"}
	if _, err := clusters.apply(repo); err != nil {
		return err
	}
	return w.runAll(ctx, secretsDir, command{"git", "init", "-q"}, command{"git", "add", "."}, gitCommit())
}

// check has kubeseal open the first leaf's value, and age the last leaf's master copy.
func (s sealedFleet) check(ctx context.Context, w workspace, _ render) error {
	sealed := filepath.Join("fleet", s.leaves[0].path(), "db.sealed.yaml")
	master := filepath.Join("fleet", s.leaves[len(s.leaves)-1].path(), "db.master", "password.age")
	unseal := command{"kubeseal", "--recovery-unseal", "--recovery-private-key", "cluster.key", "--secret-file", sealed}
	var opened, value bytes.Buffer
	var secret struct{ Data map[string][]byte }
	err := errors.Join(
		w.run(ctx, secretsDir, unseal, &opened),
		w.run(ctx, secretsDir, command{"age", "--decrypt", "--identity", "identity.txt", master}, &value),
		json.Unmarshal(opened.Bytes(), &secret),
	)
	if err == nil && (value.Len() == 0 || !bytes.Equal(secret.Data["password"], value.Bytes())) {
		err = errors.New("the sealed value and the master copy differ")
	}
	return err
}
