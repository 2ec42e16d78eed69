package web

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/service"
)

func (s *server) accountRoutes() []route {
	return append(s.ownAccountRoutes(), []route{
		{"GET /jury/accounts", juror, s.accountsPage},
		{"GET /jury/accounts/add", juror, s.addAccountsPage},
		{"POST /jury/accounts/add", juror, s.addAccount},
		{"POST /jury/accounts/list", juror, s.readAccountList},
		{"POST /jury/accounts/import", juror, s.importAccounts},
		{"GET /jury/accounts/rename", juror, s.renameAccounts},
		{"POST /jury/accounts/rename", juror, s.renameAccounts},
		{"GET /jury/accounts/change", juror, s.affiliationForm},
		{"POST /jury/accounts/change", juror, s.affiliationForm},
		{"POST /jury/accounts/affiliate", juror, s.affiliateAccounts},
		{"GET /jury/accounts/reset", juror, s.resetAccounts},
		{"POST /jury/accounts/reset", juror, s.resetAccounts},
		{"GET /jury/accounts/disable", juror, s.disableAccounts},
		{"POST /jury/accounts/disable", juror, s.disableAccounts},
		{"GET /jury/accounts/enable", juror, s.enableAccounts},
		{"POST /jury/accounts/enable", juror, s.enableAccounts},

		{"GET /jury/slips/{id}", juror, s.slipsPage},
		{"GET /jury/slips/{id}/csv", juror, s.exportSlips},
		{"POST /jury/slips/{id}/forget", juror, s.forgetSlips},
	}...)
}

const accountsPath = "/jury/accounts"

type accountsView struct {
	Filter service.AccountFilter
	// Items are one page of the Total that match.
	Items          []record.Account
	Total          int
	Previous, Next string
	Slips          []service.Slips
	// Groups are all that any account has.
	Groups []string
}

func (r *request) accountFilter() service.AccountFilter {
	return service.AccountFilter{
		Text:  strings.TrimSpace(r.FormValue("text")),
		Role:  record.Role(r.FormValue("role")),
		State: r.FormValue("state"),
		Group: r.FormValue("group"),
	}
}

func (s *server) accountsPage(r *request) error {
	const perPage = 200
	filter := r.accountFilter()
	accounts, _, err := r.user.Jury().Accounts(filter)
	if err != nil {
		return err
	}
	slices.SortFunc(accounts, func(a, b record.Account) int { return printable.CompareNaturally(a.Name, b.Name) })
	from := min(max(0, int(idOf(r.FormValue("from")))), len(accounts))
	to := min(from+perPage, len(accounts))
	view := accountsView{Filter: filter, Items: accounts[from:to], Total: len(accounts)}
	if view.Groups, err = r.user.Jury().AccountGroups(); err != nil {
		return err
	}
	view.Slips = r.user.Jury().OwnSlips()
	pageFrom := func(first int) string {
		query := r.URL.Query()
		query.Set("from", strconv.Itoa(first))
		return r.base + accountsPath + "?" + query.Encode()
	}
	if from > 0 {
		view.Previous = pageFrom(max(0, from-perPage))
	}
	if to < len(accounts) {
		view.Next = pageFrom(to)
	}
	return r.render(http.StatusOK, "accounts", r.t("Accounts"), view)
}

// chosenIDs returns the accounts that are ticked, or all that match the filter if that is ticked.
func (r *request) chosenIDs() (ids []int64, _ error) {
	if r.FormValue("all") != "" {
		accounts, _, err := r.user.Jury().Accounts(r.accountFilter())
		return idsOf(accounts), err
	}
	for _, text := range r.Form["account"] {
		ids = append(ids, idOf(text))
	}
	return ids, nil
}

func (r *request) chosenAccounts() ([]record.Account, service.Basis, error) {
	ids, err := r.chosenIDs()
	if err != nil {
		return nil, "", err
	}
	return r.user.Jury().AccountsWithIDs(ids)
}

func idsOf(accounts []record.Account) (ids []int64) {
	for _, account := range accounts {
		ids = append(ids, account.ID)
	}
	return ids
}

// fieldsOf names accounts one by one, so that what is confirmed is what was shown, whatever a filter has come to match.
func fieldsOf(accounts []record.Account) url.Values {
	fields := url.Values{}
	for _, account := range accounts {
		fields.Add("account", strconv.FormatInt(account.ID, 10))
	}
	return fields
}

func (r *request) tableOf(accounts []record.Account) [][]string {
	roles := map[record.Role]string{
		record.Contestant: r.t("Contestant"), record.Jury: r.t("Juror"), record.Worker: r.t("Worker"),
	}
	table := [][]string{{r.t("Account"), r.t("Full name"), r.t("Role")}}
	isAffiliated := func(a record.Account) bool { return a.Group != "" || a.Organisation != "" }
	showsAffiliations := slices.ContainsFunc(accounts, isAffiliated)
	if showsAffiliations {
		table[0] = append(table[0], r.t("Group"), r.t("Organisation"))
	}
	for _, account := range accounts {
		row := []string{account.Name, account.FullName, roles[account.Role]}
		if account.Unofficial && account.Role == record.Contestant {
			row[2] = r.t("Unofficial contestant")
		}
		if showsAffiliations {
			row = append(row, account.Group, account.Organisation)
		}
		table = append(table, row)
	}
	return table
}
