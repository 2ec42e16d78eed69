package web

// This file sets the groups and organisations of accounts that exist, and whether they are unofficial.

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"queenside/judge/internal/base/phrase"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/service"
)

// affiliationView is one form for all of the accounts. A field has a value only where they agree on it.
type affiliationView struct {
	Table   [][]string
	Fields  url.Values
	Typed   url.Values
	Refusal *phrase.Phrase
}

// affiliationForm changes nothing, and leads to the question.
func (s *server) affiliationForm(r *request) error {
	accounts, _, err := r.chosenAccounts()
	if err != nil {
		return err
	}
	common := url.Values{}
	first := accounts[0]
	if !slices.ContainsFunc(accounts, func(a record.Account) bool { return a.Group != first.Group }) {
		common.Set("new_group", first.Group)
	}
	if !slices.ContainsFunc(accounts, func(a record.Account) bool { return a.Organisation != first.Organisation }) {
		common.Set("organisation", first.Organisation)
	}
	view := affiliationView{Table: r.tableOf(accounts), Fields: fieldsOf(accounts), Typed: common}
	status := http.StatusOK
	if r.PostForm.Has("organisation") {
		err := r.ask(func() (question, error) { return r.askToAffiliate(r.editsBeyond(common, accounts)) }, status)
		refusal, isRefusal := errors.AsType[service.Refusal](err)
		if !isRefusal {
			return err
		}
		status, view.Typed, view.Refusal = r.refuse(refusal), r.PostForm, refusal.Reason
	}
	return r.render(status, "affiliation", r.tn(len(accounts), "Change %d account", "Change %d accounts"), view)
}

func (r *request) typedAffiliation() record.Affiliation {
	typed := func(field string) string { return norm.NFC.String(strings.TrimSpace(r.PostFormValue(field))) }
	return record.Affiliation{
		Group: typed("new_group"), Organisation: typed("organisation"), Unofficial: typed("unofficial") == "true",
	}
}

// editsBeyond takes an empty field for none if the accounts agreed on it, and otherwise for no change.
func (r *request) editsBeyond(common url.Values, accounts []record.Account) (edited []record.EditedAccount) {
	typed := r.typedAffiliation()
	var edit record.AffiliationEdit
	if typed.Group != "" || common.Has("new_group") {
		edit.Group = &typed.Group
	}
	if typed.Organisation != "" || common.Has("organisation") {
		edit.Organisation = &typed.Organisation
	}
	if r.PostFormValue("unofficial") != "" {
		edit.Unofficial = &typed.Unofficial
	}
	for _, account := range accounts {
		// A correction of one thing must not carry the others back into the past.
		own := account.EditTo(account.With(edit))
		own.Unofficial = edit.Unofficial // That field is never filled in beforehand.
		edited = append(edited, record.EditedAccount{Account: account, Edit: own})
	}
	return edited
}

func (r *request) scope() record.Scope {
	if r.PostFormValue("retroactive") != "" {
		return record.Retroactive
	}
	return record.FromNowOn
}

func (r *request) askToAffiliate(accounts []record.EditedAccount) (question, error) {
	accounts = slices.DeleteFunc(accounts, func(a record.EditedAccount) bool {
		mayCorrectPast := r.scope() == record.Retroactive && a.Edit != record.AffiliationEdit{}
		return !a.Changes() && !mayCorrectPast
	})
	if len(accounts) == 0 {
		return question{}, service.Refusef(service.Invalid, "this would change no account")
	}
	if err := service.CheckEdits(accounts); err != nil {
		return question{}, err
	}
	_, basis, err := r.user.Jury().Accounts(service.AccountFilter{})
	edited := record.AllEdited(accounts)
	q := question{
		Heading: r.tn(len(accounts), "Change %d account?", "Change %d accounts?"),
		Table:   r.tableOf(edited),
		Button:  r.t("Change"),
		Path:    accountsPath + "/affiliate",
		Fields:  fieldsOf(edited),
		Back:    accountsPath,
		Basis:   basis,
	}
	for _, account := range accounts {
		addEdit(q.Fields, account.Edit)
	}
	isTakenIn := func(a record.EditedAccount) bool { return a.IsGuest() && !a.Edited().IsGuest() }
	if at := slices.IndexFunc(accounts, isTakenIn); at >= 0 {
		q.warn(r.t("%s was registered by its owner, who could be anybody. With a group, such an account gets into "+
			"that group's contests, and into those that are for all.", accounts[at].Name))
	}
	if r.scope() == record.Retroactive {
		q.Fields.Set("retroactive", "yes")
		q.warn(r.t("The standings of past contests change too."))
	} else {
		q.tell(r.t("Past contests keep the groups and ranks that they had."))
	}
	q.tell(r.t("The table shows the accounts as they will be."))
	return q, err
}

// addEdit uses one field, since package url takes no more than 10,000 in a form.
func addEdit(fields url.Values, edit record.AffiliationEdit) {
	packed, _ := json.Marshal(edit) // It has only strings and a bool.
	fields.Add("edit", string(packed))
}

// withEdits pairs accounts with a form's edits.
func (r *request) withEdits(accounts []record.Account) (edited []record.EditedAccount, _ error) {
	edits := r.PostForm["edit"]
	if len(edits) > 0 && len(edits) != len(accounts) {
		return nil, errIncompleteForm
	}
	for i, account := range accounts {
		edited = append(edited, record.EditedAccount{Account: account})
		if len(edits) > 0 && json.Unmarshal([]byte(edits[i]), &edited[i].Edit) != nil {
			return nil, errIncompleteForm
		}
	}
	return edited, nil
}

// affiliateAccounts takes the answer to askToAffiliate.
func (s *server) affiliateAccounts(r *request) error {
	stored, _, err := r.chosenAccounts()
	if err != nil {
		return err
	}
	byID := map[int64]record.Account{}
	for _, account := range stored {
		byID[account.ID] = account
	}
	var inFormsOrder []record.Account
	for _, id := range r.PostForm["account"] {
		inFormsOrder = append(inFormsOrder, byID[idOf(id)])
	}
	accounts, err := r.withEdits(inFormsOrder)
	if err != nil || len(accounts) != len(stored) {
		return errIncompleteForm
	}
	do := func(confirmed service.Basis) error {
		if err := r.user.Jury().Affiliate(accounts, r.scope(), confirmed); err != nil {
			return err
		}
		return r.redirect(accountsPath)
	}
	return r.confirm(graveAction{ask: func() (question, error) { return r.askToAffiliate(accounts) }, do: do})
}
