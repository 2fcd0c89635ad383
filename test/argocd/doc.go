// Package argocd holds only tests: what fleetgen and its docs say of Argo CD, judged by the real controllers.
package argocd
