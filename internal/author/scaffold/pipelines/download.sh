if [ -z "$FLEETGEN_URL" ] || [ -z "$FLEETGEN_SHA256" ]; then
  echo "Set FLEETGEN_URL and FLEETGEN_SHA256 at the top of this pipeline's file." >&2
  exit 2
fi
tools=$(mktemp -d)
headers() {
  if [ -n "${<% .Token %>:-}" ]; then
    printf 'Authorization: Bearer %s\nAccept: application/octet-stream\n' "$<% .Token %>"
  fi
}
headers | curl --fail --silent --show-error --location --retry 3 --header @- \
  --output "$tools/fleetgen.tar.gz" --url "$FLEETGEN_URL"
echo "$FLEETGEN_SHA256  $tools/fleetgen.tar.gz" | sha256sum --check --quiet
tar -xzf "$tools/fleetgen.tar.gz" -C "$tools" fleetgen
