package web

import (
	"cmp"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/report"
)

type slipsView struct {
	service.Slips
	Address string
	// IsLocal says that the address is of use only on the server itself.
	IsLocal bool
}

// slipAddress is the one that the juror has typed, or else the site's.
func (r *request) slipAddress() string {
	return cmp.Or(strings.TrimSpace(r.FormValue("address")), r.siteAddress())
}

func (r *request) siteAddress() string {
	scheme := "http://"
	if r.isSecure() {
		scheme = "https://"
	}
	return cmp.Or(r.host.PublicURL, scheme+r.Host)
}

func isLocalAddress(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil {
		return false
	}
	ip, _ := netip.ParseAddr(parsed.Hostname()) // What is no address is not the loopback.
	return ip.IsLoopback() || parsed.Hostname() == "localhost"
}

func (s *server) slipsPage(r *request) error {
	slips, err := r.user.Jury().Slips(r.id())
	if err != nil {
		return err
	}
	address := r.slipAddress()
	view := slipsView{Slips: slips, Address: address, IsLocal: isLocalAddress(address)}
	return r.render(http.StatusOK, "slips", r.tn(len(slips.Accounts), "%d new password", "%d new passwords"), view)
}

// exportSlips begins with the columns of `judge accounts`.
func (s *server) exportSlips(r *request) error {
	slips, err := r.user.Jury().Slips(r.id())
	if err != nil {
		return err
	}
	table := [][]string{{"name", "full name", "password", "token", "address"}}
	for _, c := range slips.Accounts {
		table = append(table, []string{c.Name, c.FullName, c.Password, c.Token, r.slipAddress()})
	}
	r.attach("passwords.csv", "text/csv; charset=utf-8")
	return report.Spreadsheet(r.w, table)
}

func (s *server) forgetSlips(r *request) error {
	r.user.Jury().ForgetSlips(r.id())
	return r.redirect(accountsPath)
}
