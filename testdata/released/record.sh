#!/usr/bin/env bash
# record.sh FLEETGEN DIR: stores a small project, as that fleetgen writes it, in DIR/project.tar.gz. Needs GNU tar.
set -euo pipefail
fleetgen=$(realpath "$1")
archive=$(realpath "$2")/project.tar.gz
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

git init -q -b main
"$fleetgen" init --ci github
"$fleetgen" init --ci gitlab

cat >backup-crd.yaml <<'END'
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: backups.example.com}
spec:
  group: example.com
  names: {kind: Backup, plural: backups}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [schedule]
            properties:
              schedule: {type: string}
              keep: {type: integer}
              mode: {type: string, enum: [full, incremental]}
              limit: {x-kubernetes-int-or-string: true}
              volumes: {type: array, items: {type: object, properties: {name: {type: string}}}}
END
"$fleetgen" import crd backup-crd.yaml

sed -i '/^extends /a\\nimport "../templates/crds/example.com/backups_v1.pkl"' fleet/fleet.pkl
cat >>fleet/fleet.pkl <<'END'

backups: Mapping<String, backups_v1.Backup> = resourceMapping(backups_v1.Backup)

clusters {
  ["us-east-1"] { server = "https://us.example.com"; labels { ["region"] = "us" } }
  ["eu-west-1"] { server = "https://eu.example.com"; labels { ["region"] = "eu" } }
}

argocd {
  repoURL = "https://git.example.com/acme/deploy.git"
  labels { ["example.com/env"] = module.env }
  syncPolicy { automated = true; selfHeal = true; prune = true }
  onDelete = if (module.env == "prod") "keep" else "uninstall"
}
END
cat >>fleet/hello/prod/fleet.pkl <<'END'

backups {
  ["nightly"] {
    metadata { namespace = "hello-prod" }
    spec { schedule = "0 3 * * *"; keep = 7; mode = "full"; limit = "10%"; volumes { new { name = "data" } } }
  }
}
secrets { ["token"] { metadata { namespace = "hello-prod" }; stringData { ["key"] = "not a secret" } } }
resources {
  ["probe"] {
    apiVersion = "example.com/v1"
    kind = "Probe"
    metadata { namespace = "hello-prod" }
    spec { enabled = "on"; script = "one\ntwo\n" }
  }
}
END
cat >>fleet/hello/prod/eu-west-1/fleet.pkl <<'END'

drop { ["Secret/token"] = true }
END

"$fleetgen" new widget/prod/eu-west-1
cat >fleet/widget/fleet.pkl <<'END'
amends "..."

image = "registry.example.com/widget-proxy:1.0"

helm {
  namespacePrefix = "team-"
  charts {
    ["acme/widget"] {
      repoURL = "https://git.example.com/acme/charts.git"
      path = "acme/widget"
      version = "v1.4.2"
      values { read("widget.values.yaml") }
    }
    ["cache"] { repoURL = "registry.example.com/charts"; chart = "cache"; version = "2.1.0" }
  }
}
END
echo 'image: {repository: registry.example.com/widget, tag: v1.4.2}' >fleet/widget/widget.values.yaml
cat >>fleet/widget/prod/eu-west-1/fleet.pkl <<'END'

helm { charts { ["acme/widget"] { values { new { image { tag = "v1.5.0" } } } } } }
END

"$fleetgen" eval --no-cache
tar --exclude=./.git --sort=name --mtime=@86400 --owner=0 --group=0 --numeric-owner -c . | gzip -9n >"$archive"
