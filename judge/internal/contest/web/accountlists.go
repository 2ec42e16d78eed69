package web

// This file adds accounts, and reads the lists and rosters that name many.

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/phrase"
	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/format/roster"
)

// addView has what was typed, so that a refusal loses nothing.
type addView struct {
	Typed   url.Values
	Refusal *phrase.Phrase
}

func (s *server) addAccountsPage(r *request) error {
	return r.render(http.StatusOK, "add-accounts", r.t("Add accounts"), addView{})
}

// orAddAgain answers a refusal with the forms as they were sent.
func (r *request) orAddAgain(err error) error {
	refusal, isRefusal := errors.AsType[service.Refusal](err)
	if !isRefusal {
		return err
	}
	view := addView{Typed: r.PostForm, Refusal: refusal.Reason}
	return r.render(r.refuse(refusal), "add-accounts", r.t("Add accounts"), view)
}

func (s *server) addAccount(r *request) error {
	wanted, err := r.namedAccounts()
	if err != nil {
		return r.orAddAgain(err)
	}
	for i := range wanted {
		wanted[i].Affiliation = r.typedAffiliation()
	}
	return r.orAddAgain(r.addAccounts(wanted))
}

func (r *request) addAccounts(wanted []record.Account) error {
	r.allowSlowTransfer()
	slips, err := r.user.Jury().AddAccounts(wanted)
	if err != nil {
		return err
	}
	return r.redirect("/jury/slips/%d", slips)
}

// importAccounts takes the answer to askToImport. A name that has been taken since makes that stale.
func (s *server) importAccounts(r *request) error {
	named, err := r.namedAccounts()
	if err != nil {
		return err
	}
	wanted, err := r.withEdits(named)
	if err != nil {
		return err
	}
	do := func(service.Basis) error {
		_, existing, err := r.sortOut(wanted)
		switch {
		case err != nil:
			return err
		case len(existing) > 0:
			return service.ErrStale
		}
		return r.addAccounts(record.AllEdited(wanted))
	}
	return r.confirm(graveAction{ask: func() (question, error) { return r.askToImport(wanted) }, do: do})
}

func (r *request) askToImport(wanted []record.EditedAccount) (question, error) {
	listed, existing, err := r.sortOut(wanted)
	missing := record.AllEdited(listed)
	switch {
	case err != nil:
		return question{}, err
	case len(missing) == 0 && len(existing) > 0:
		return question{}, service.Refusef(service.Conflict,
			"all of these accounts exist; if you have just made them, their passwords are on the page of accounts")
	}
	if err := service.CheckNewAccounts(missing); err != nil {
		return question{}, err
	}
	q := question{
		Heading: r.tn(len(missing), "Add %d account?", "Add %d accounts?"),
		Table:   r.tableOf(missing),
		Button:  r.t("Add"),
		Path:    accountsPath + "/import",
		Fields:  url.Values{"role": {string(missing[0].Role)}},
		Back:    accountsPath + "/add",
		Basis:   "new",
	}
	var nameless []string
	for _, account := range listed {
		addEdit(q.Fields, account.Edit)
		q.Fields.Add("name", account.Name)
		q.Fields.Add("full_name", account.FullName)
		if account.FullName == "" {
			nameless = append(nameless, account.Name)
		}
	}
	// A title above a pasted list reads as such an account.
	if len(nameless) > 0 && len(nameless) < len(missing) {
		q.warn(r.tn(len(nameless), "Unlike the others, %[2]s has no full name. Is it meant as an account?",
			"Unlike the others, %d have no full name, such as %s. Are they meant as accounts?", nameless[0]))
	}
	if missing[0].IsJury() {
		q.warn(r.t("Jurors see every problem, hidden case and submission."))
	}
	if len(existing) > 0 {
		q.tell(r.tn(len(existing), "%d account of the list exists, and stays as it is.",
			"%d accounts of the list exist, and stay as they are."))
	}
	if slices.ContainsFunc(existing, record.EditedAccount.Changes) {
		q.warn(r.t("The list has other groups or organisations for some that exist. " +
			"To take those over, send it again, and choose that under “What to do”."))
	}
	q.tell(r.t("Check that the list has been read as you meant it. You then get a slip to print for each account."))
	return q, nil
}

func (r *request) sortOut(listed []record.EditedAccount) (missing, existing []record.EditedAccount, _ error) {
	accounts, _, err := r.user.Jury().Accounts(service.AccountFilter{})
	missing, existing = record.SortOut(listed, accounts)
	return missing, existing, err
}

// readAccountList changes nothing. It leads to the question or the form for what is to be done with the list.
func (s *server) readAccountList(r *request) error {
	typed := r.PostForm
	err := s.askAboutList(r)
	r.PostForm = typed
	return r.orAddAgain(err)
}

func (s *server) askAboutList(r *request) error {
	listed, err := r.listedAccounts()
	if err != nil {
		return err
	}
	action := r.PostFormValue("action")
	if action == "add" {
		return r.ask(func() (question, error) { return r.askToImport(listed) }, http.StatusOK)
	}
	missing, existing, err := r.sortOut(listed)
	switch {
	case err != nil:
		return err
	case len(missing) > 0:
		return service.Refusef(service.Invalid, "there is no account %s, so nothing was changed; "+
			"names in the list that have none: %d", missing[0].Name, len(missing))
	}
	if action == "affiliate" {
		return r.ask(func() (question, error) { return r.askToAffiliate(existing) }, http.StatusOK)
	}
	// From here on, it is as if they had been ticked.
	accounts := record.AllEdited(existing)
	r.Form = fieldsOf(accounts)
	r.PostForm = url.Values{}
	switch action {
	case "rename":
		return r.renderRename(accounts, nil)
	case "reset":
		return s.resetAccounts(r)
	case "disable":
		return s.disableAccounts(r)
	case "enable":
		return s.enableAccounts(r)
	}
	return errIncompleteForm
}

func (r *request) listedAccounts() ([]record.EditedAccount, error) {
	people, err := r.listedPeople()
	_, isRefusal := errors.AsType[service.Refusal](err)
	switch {
	case isRefusal:
		return nil, err
	case errors.Is(err, roster.ErrNotUTF8):
		return nil, service.Refusef(service.Invalid, "the roster is not UTF-8; choose its encoding, and send it again")
	case err != nil:
		const maxBytes = 2000
		cause := printable.Clip(err.Error(), maxBytes)
		return nil, service.Refusef(service.Invalid, "the list cannot be read: %s", cause)
	}
	return record.Listed(people, record.Role(r.PostFormValue("role"))), nil
}

func (r *request) listedPeople() ([]roster.Login, error) {
	pasted := r.PostFormValue("list")
	isPasted := strings.TrimSpace(pasted) != ""
	isUploaded := r.MultipartForm != nil && len(r.MultipartForm.File["roster"]) > 0
	switch {
	case isPasted == isUploaded:
		return nil, service.Refusef(service.Invalid, "either paste a list or choose a roster")
	case isPasted:
		return roster.ReadPasted(pasted)
	}
	upload := r.MultipartForm.File["roster"][0]
	content, err := contentOf(upload)
	if err != nil {
		return nil, err
	}
	var encoding blob.Encoding
	if name := r.PostFormValue("encoding"); name != "" {
		if encoding, err = blob.ParseEncoding(name); err != nil {
			return nil, err
		}
	}
	return roster.ReadSent(upload.Filename, content, encoding)
}
