# Charts that say `render = true` need the Helm that their lock names.
lock="$FLEET/vendored-charts/lock.json"
if [ -f "$lock" ]; then
  version=$(sed -n 's/^ *"helm": *"\(v[0-9][A-Za-z0-9.-]*\)".*/\1/p' "$lock")
  present=$(helm version --template '{{.Version}}' 2> /dev/null || true)
  if [ -n "$version" ] && [ "${present%%+*}" != "$version" ]; then
    archive="helm-$version-linux-amd64.tar.gz"
    for file in "$archive" "$archive.sha256sum"; do
      curl --fail --silent --show-error --location --retry 3 --output "$tools/$file" --url "$HELM_URL/$file"
    done
    (cd "$tools" && sha256sum --check --quiet "$archive.sha256sum")
    tar -xzf "$tools/$archive" -C "$tools" --strip-components 1 linux-amd64/helm
  fi
fi
