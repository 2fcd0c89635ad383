package appset

import (
	"encoding/base64"
	"maps"
	"strings"

	"fleetgen/internal/appset/expand"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/base/repourl"
	"fleetgen/internal/kube/input"
	"fleetgen/internal/kube/manifest"
)

// secret is a cluster Secret. No message about it may quote a value.
type secret struct {
	input.Item
	id manifest.ID
}

func (s secret) cluster(warnings *problem.List) (cluster expand.Cluster, err error) {
	cluster.Name, err = s.entry("name")
	if err != nil {
		return cluster, err
	}
	cluster.Server, err = s.entry("server")
	if err != nil {
		return cluster, err
	}
	cluster.Project, err = s.entry("project")
	if err != nil {
		return cluster, err
	}
	if cluster.Server == "" {
		return cluster, s.Problem("%s has no server in data or stringData", s.id)
	}
	if server := repourl.WithoutUser(cluster.Server); server != cluster.Server {
		cluster.Server = server
		*warnings = append(*warnings, s.Problem("%s: the user and password in its server are left out", s.id))
	}
	// With a slash in it, a password cannot be told from a port and a path.
	if strings.Contains(cluster.Server, "@") {
		return expand.Cluster{}, s.Problem("%s: its server seems to hold a password that is not percent-encoded", s.id).
			WithHint("Move the password to `config`. In a path, write @ as %%40.")
	}
	cluster.Labels, err = s.metadata("labels")
	if err != nil {
		return cluster, err
	}
	cluster.Annotations, err = s.metadata("annotations")
	maps.DeleteFunc(cluster.Annotations, copiesSecret)
	return cluster, err
}

// entry prefers stringData, as the API server does.
func (s secret) entry(key string) (string, error) {
	for _, section := range []string{"stringData", "data"} {
		switch value := manifest.At(s.Value, section, key).(type) {
		case nil:
		case string:
			if section == "stringData" {
				return value, nil
			}
			decoded, err := base64.StdEncoding.DecodeString(value)
			if err != nil {
				return "", s.Problem("%s: data.%s is not Base64", s.id, key).WithHint("Plain text belongs under stringData.")
			}
			return string(decoded), nil
		default:
			return "", s.Problem("%s: %s.%s is not a string", s.id, section, key).WithHint(quoteHint)
		}
	}
	return "", nil
}

const quoteHint = "Quote it: Kubernetes reads 1, no and on as a number and booleans, and refuses them here."

func (s secret) metadata(section string) (map[string]string, error) {
	value := manifest.At(s.Value, "metadata", section)
	fields, isMap := value.(map[string]manifest.Value)
	if !isMap && value != nil {
		return nil, s.Problem("%s: metadata.%s is not a map", s.id, section)
	}
	texts := make(map[string]string, len(fields))
	for _, key := range manifest.Keys(fields) {
		text, isText := fields[key].(string)
		if !isText && fields[key] != nil {
			return nil, s.Problem("%s: %s in metadata.%s is not a string", s.id, key, section).WithHint(quoteHint)
		}
		texts[key] = text
	}
	return texts, nil
}

// copiesSecret recognises the annotations in which tools keep the whole object as they applied it.
// Unlike masking, it leaves all others: generators must see them as they do in Argo CD.
func copiesSecret(key, value string) bool {
	return strings.Contains(key, "last-applied") || key == "kapp.k14s.io/original" ||
		key == "objectset.rio.cattle.io/applied" ||
		strings.Contains(value, `"config"`) && (strings.Contains(value, `"data"`) || strings.Contains(value, `"stringData"`))
}
