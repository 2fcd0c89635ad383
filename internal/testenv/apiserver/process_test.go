package apiserver

import (
	"context"
	"errors"
	"net"
	"strings"
	"testing"

	"fleetgen/internal/testenv"
	"fleetgen/internal/testenv/daemon"
)

func TestTakenPortIsRecognisedFromTheLog(t *testing.T) {
	etcd := testenv.Program(t, "etcd")
	taken, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.ParseIP(loopback)})
	if err != nil {
		t.Fatal(err)
	}
	server := &Server{dir: t.TempDir()}
	url := "http://" + taken.Addr().String()
	if err := server.run(
		etcd,
		"--listen-peer-urls="+url,
		"--listen-client-urls="+url,
		"--advertise-client-urls="+url,
	); err != nil {
		t.Fatal(err)
	}
	err = server.await(t.Context(), func(context.Context) error { return errors.New("not yet") })
	if err == nil || !daemon.IsPortTaken(err) || !strings.HasPrefix(err.Error(), "etcd exited") {
		t.Errorf("got %v", err)
	}
	if err := errors.Join(server.Stop(), taken.Close()); err != nil {
		t.Error(err)
	}
}
