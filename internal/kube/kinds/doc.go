// Package kinds holds what fleetgen knows about Kubernetes' built-in kinds without asking a cluster.
package kinds
