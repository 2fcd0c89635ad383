<% if .GitURL -%>
FLEETGEN_GIT_URL: <% quote .GitURL %> # fleetgen's sources
FLEETGEN_COMMIT: <% quote .Commit %> # the whole hash of the commit to build
<% else -%>
FLEETGEN_URL: <% quote .URL %> # where you keep fleetgen_VERSION_linux_amd64.tar.gz
FLEETGEN_SHA256: <% quote .SHA256 %> # its checksum, from the release's checksums.txt
<% end -%>
PKL_EXEC: pinned # the Pkl whose version and checksum this fleetgen holds
FLEETGEN_PKL_SOURCE: apple
HELM_URL: https://get.helm.sh # where Helm's releases are, for a fleet with vendored charts
FLEET: <% quote .Fleet %>
