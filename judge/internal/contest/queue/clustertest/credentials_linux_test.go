package clustertest

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nkeys"

	"queenside/judge/internal/testkit"
)

// authority is a cluster's operator, with one account that has JetStream.
type authority struct {
	t       *testing.T
	account nkeys.KeyPair
	// settings make a node trust it.
	settings string
}

func newKey(t *testing.T, kind nkeys.PrefixByte) (_ nkeys.KeyPair, public string) {
	key, err := nkeys.CreatePair(kind)
	testkit.Must(t, err)
	public, err = key.PublicKey()
	testkit.Must(t, err)
	return key, public
}

func newAuthority(t *testing.T) authority {
	operator, operatorID := newKey(t, nkeys.PrefixByteOperator)
	account, accountID := newKey(t, nkeys.PrefixByteAccount)
	_, systemID := newKey(t, nkeys.PrefixByteAccount)
	signed := func(claims jwt.Claims) string {
		token, err := claims.Encode(operator)
		testkit.Must(t, err)
		return token
	}
	claims := jwt.NewAccountClaims(accountID)
	claims.Limits.JetStreamLimits = jwt.JetStreamLimits{DiskStorage: -1, Streams: -1, Consumer: -1}
	settings := fmt.Sprintf("operator: %q\nsystem_account: %s\nresolver: MEMORY\nresolver_preload: {%s: %q, %s: %q}\n",
		signed(jwt.NewOperatorClaims(operatorID)), systemID,
		systemID, signed(jwt.NewAccountClaims(systemID)), accountID, signed(claims))
	return authority{t: t, account: account, settings: settings}
}

// credentialsOf returns a file that allows a role exactly what the manual says that it needs.
func (a authority) credentialsOf(role string) string {
	user, id := newKey(a.t, nkeys.PrefixByteUser)
	claims := jwt.NewUserClaims(id)
	claims.Pub.Allow = a.subjectsInManual(role + " publishes to")
	claims.Sub.Allow = a.subjectsInManual(role + " subscribes to")
	token, err := claims.Encode(a.account)
	testkit.Must(a.t, err)
	seed, err := user.Seed()
	testkit.Must(a.t, err)
	file, err := jwt.FormatUserConfig(token, seed)
	testkit.Must(a.t, err)
	return string(file)
}

func (a authority) subjectsInManual(heading string) (subjects []string) {
	_, rest, _ := strings.Cut(testkit.Read(a.t, testkit.Checkout("docs/queue.md")), "| "+heading+" |")
	row, _, _ := strings.Cut(rest, "\n")
	for _, match := range regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(row, -1) {
		subjects = append(subjects, match[1])
	}
	if len(subjects) == 0 {
		a.t.Fatalf("the manual does not say what %s", heading)
	}
	return subjects
}
