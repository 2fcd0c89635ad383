tools=$(mktemp -d)
git init --quiet "$tools/source"
login='!f() { echo username=<% .GitUser %>; echo "password=${<% .Token %>:-}"; }; f'
git -C "$tools/source" -c credential.helper= -c "credential.$FLEETGEN_GIT_URL.helper=$login" \
  fetch --quiet --depth 1 -- "$FLEETGEN_GIT_URL" "$FLEETGEN_COMMIT"
git -C "$tools/source" checkout --quiet --detach FETCH_HEAD
if [ "$(git -C "$tools/source" rev-parse HEAD)" != "$FLEETGEN_COMMIT" ]; then
  echo "FLEETGEN_COMMIT must be a commit's whole hash." >&2
  exit 2
fi
GOTOOLCHAIN=auto go build -C "$tools/source" -ldflags "-X main.version=$FLEETGEN_COMMIT" -o "$tools/fleetgen" ./cmd/fleetgen
