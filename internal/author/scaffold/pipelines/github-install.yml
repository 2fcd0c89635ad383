<% if .GitURL -%>
- uses: actions/setup-go@v7.0.0
  with:
    go-version: "1.26"
    cache: false
<% end -%>
- name: Install fleetgen
  id: install
  env:
    <% .Token %>: ${{ secrets.<% .Token %> }}
  run: |
    <% include 4 .InstallScript . %>
    <% include 4 "helm.sh" . %>
    echo "$tools" >> "$GITHUB_PATH"
