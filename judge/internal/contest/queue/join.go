package queue

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"log/slog"
	"net"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
)

// Endpoint says how a worker reaches a server's queue.
type Endpoint struct {
	// Address is that of an embedded queue, which takes a worker's Token.
	Address, Token string
	// Cluster is the address of a NATS cluster to use instead, with an optional file of Credentials.
	Cluster, Credentials string
}

var errToken = errors.New("this is no worker's token; " +
	"make one with `judge accounts add NAME --role worker`, and give it in JUDGE_TOKEN")

// Join connects to a queue. It waits for one that is not there yet, so that machines may start in any order.
func Join(ctx context.Context, e Endpoint, log *slog.Logger) (*Connection, error) {
	for attempt := 1; ctx.Err() == nil; attempt++ {
		joined, err := e.dial()
		if err == nil {
			return &Connection{client: joined}, nil
		}
		if !isAbsent(err) {
			return nil, err
		}
		if attempt == 1 {
			log.Warn("waiting for the server", "cause", err)
		}
		time.Sleep(250 * time.Millisecond)
	}
	return nil, ctx.Err()
}

func (e Endpoint) dial() (client, error) {
	if e.Cluster != "" {
		return connectToCluster(e.Cluster, e.Credentials)
	}
	secret, fingerprint, ok := strings.Cut(strings.TrimSpace(e.Token), ".")
	if !ok {
		return client{}, errToken
	}
	return connect(e.Address,
		nats.Token(secret), nats.Secure(pinnedTo(fingerprint)), nats.CustomInboxPrefix(inboxOf(secret)))
}

// pinnedTo lets a fingerprint stand in for an authority. It is checked before the secret is sent.
func pinnedTo(fingerprint string) *tls.Config {
	return &tls.Config{
		MinVersion:         tls.VersionTLS13,
		InsecureSkipVerify: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			if fingerprintOf(state.PeerCertificates[0].Raw) != fingerprint {
				return errors.New("the server is not the one that made this token")
			}
			return nil
		},
	}
}

// isAbsent reports whether an error only means that nothing listens yet.
func isAbsent(err error) bool {
	return errors.Is(err, nats.ErrNoServers) || errors.Is(err, io.EOF) || errors.As(err, new(*net.OpError))
}
