package render

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"fleetgen/evaluator"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/tree"
)

// Cluster is one entry of a fleet's cluster table.
type Cluster struct {
	Server      string            `json:"server"`
	Context     string            `json:"context"`
	Labels      map[string]string `json:"labels"`
	Annotations map[string]string `json:"annotations"`
}

// ClusterTable is the table as a new leaf of one env would see it.
type ClusterTable struct {
	Clusters map[string]Cluster `json:"clusters"`
	// Naming is that leaf's clusterName, with anyCluster for its directory.
	Naming string `json:"naming"`
}

const anyCluster = "@cluster@"

// Directory returns the name that a leaf's directory needs in order to be on a cluster, if any will do.
func (t ClusterTable) Directory(clusterName string) (string, bool) {
	prefix, suffix, varies := strings.Cut(t.Naming, anyCluster)
	rest, prefixed := strings.CutPrefix(clusterName, prefix)
	directory, suffixed := strings.CutSuffix(rest, suffix)
	return directory, varies && prefixed && suffixed && directory != ""
}

// tableExpression takes the envs that each layer answers for, as JSON in Base64, which needs no escaping.
const tableExpression = `if (!it.hasProperty("clusterName")) "{}" else new JsonRenderer {}.renderValue(
  new Mapping {
    for (wanted in (import("pkl:json").Parser) { useMapping = true }.parse("%s".base64Decoded)[it.path.join("/")]) {
      [wanted] = let (leaf = (it) { path = wanted.split("/").add("` + anyCluster + `") })
        Map("clusters", leaf.clusters, "naming", leaf.clusterName)
    }
  })`

// ClusterTables evaluates the cluster table of each env, given as an ID without a cluster. The envs need not exist.
func ClusterTables(
	ctx context.Context, fleet *tree.Fleet, envs []tree.ID, options Options,
) (map[tree.ID]ClusterTable, error) {
	modules, wanted := map[string]bool{}, map[string][]string{}
	for _, env := range envs {
		module, layer := nearestLayer(fleet, env)
		modules[module] = true
		wanted[layer] = append(wanted[layer], env.App+"/"+env.Env)
	}
	request, err := json.Marshal(wanted)
	if err != nil {
		return nil, err
	}
	options.Evaluator.Project = NearestProject(fleet.Dir, options.Evaluator.Root)
	options.Evaluator.Facts = fmt.Sprintf(tableExpression, base64.StdEncoding.EncodeToString(request))

	var mutex sync.Mutex
	var problems problem.List
	byName, translator := map[string]ClusterTable{}, newTranslator(fleet, options)
	err = evaluator.Evaluate(ctx, options.Evaluator, slices.Sorted(maps.Keys(modules)), func(result evaluator.Result) {
		mutex.Lock()
		defer mutex.Unlock()
		if result.Err != nil {
			problems = append(problems, translator.failure(result.Module, result.Err))
		} else if err := json.Unmarshal([]byte(result.Facts), &byName); err != nil {
			problems = append(problems, problem.In(result.Module, "cannot read the cluster table: %v", err))
		}
	})
	if fatal, isFatal := errors.AsType[*evaluator.Error](err); isFatal {
		problems = append(problems, translator.failure("", fatal))
	}
	if len(problems) > 0 {
		return nil, problems.Merged()
	}
	tables := make(map[tree.ID]ClusterTable, len(envs))
	for _, env := range envs {
		tables[env] = byName[env.App+"/"+env.Env]
	}
	return tables, err
}

// nearestLayer returns the module that a new leaf of env would amend, and its path in the fleet.
func nearestLayer(fleet *tree.Fleet, env tree.ID) (module, layer string) {
	root := append(fleet.RootsFor(env), fleet.Roots...)[0]
	for _, layer = range []string{env.App + "/" + env.Env, env.App, ""} {
		module = filepath.Join(fleet.Dir, layer, root)
		if _, err := os.Stat(module); err == nil {
			break
		}
	}
	return module, layer
}
