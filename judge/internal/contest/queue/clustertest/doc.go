// Package clustertest has only the test that .ci/cluster runs: a site on a real NATS cluster, under kills and cuts.
package clustertest
