package web

import (
	"net/url"
	"strconv"
	"strings"

	"queenside/judge/internal/contest/board"
	"queenside/judge/internal/contest/service"
)

const (
	rowsPerPage    = 100
	maxRowsPerPage = 1000
	// An archive with more problems than this shows only those that were tried, and so many at a time.
	columnsPerPage = 30
	maxFilterBytes = 300
)

// standingsQuery is what an address asks of the standings, apart from the view.
type standingsQuery struct {
	board.Filter
	// Page and ColumnPage count from 1. They and PerPage are 0 unless they are asked for.
	Page, ColumnPage, PerPage int
	// WantsOwnPage asks for the page with the reader's row, wherever that is.
	WantsOwnPage bool
	// View is as it was given.
	View string
}

func (r *request) standingsQuery() (q standingsQuery, err error) {
	values := r.URL.Query()
	text := func(name string) string {
		value := strings.TrimSpace(values.Get(name))
		if len(value) > maxFilterBytes {
			err = service.Refusef(service.Invalid, "%s can have at most %d bytes", name, maxFilterBytes)
		}
		return value
	}
	number := func(name string, most int) int {
		given := values.Get(name)
		value, _ := strconv.Atoi(given)
		if given != "" && (value < 1 || value > most) {
			err = service.Refusef(service.Invalid, "%s must be a whole number from 1 to %d", name, most)
		}
		return value
	}
	const maxPage = 1_000_000
	q.Group, q.Organisation, q.Text, q.View = text("group"), text("organisation"), text("text"), text("view")
	q.ColumnPage, q.PerPage = number("columns", maxPage), number("per_page", maxRowsPerPage)
	if q.WantsOwnPage = values.Get("page") == "own"; !q.WantsOwnPage {
		q.Page = number("page", maxPage)
	}
	switch values.Get("official") {
	case "yes", "true", "1":
		q.OnlyOfficial = true
	case "", "no", "false", "0":
	default:
		err = service.Refusef(service.Invalid, "official must be yes or no")
	}
	return q, err
}

// encode leaves out what is the default for the page.
func (q standingsQuery) encode() string {
	values := url.Values{}
	setIf := func(isWanted bool, name, value string) {
		if isWanted {
			values.Set(name, value)
		}
	}
	setIf(q.View != "", "view", q.View)
	setIf(q.Group != "", "group", q.Group)
	setIf(q.Organisation != "", "organisation", q.Organisation)
	setIf(q.OnlyOfficial, "official", "yes")
	setIf(q.Text != "", "text", q.Text)
	setIf(q.Page > 1, "page", strconv.Itoa(q.Page))
	setIf(q.WantsOwnPage, "page", "own")
	setIf(q.ColumnPage > 1, "columns", strconv.Itoa(q.ColumnPage))
	return values.Encode()
}

// Path is the page's in its contest.
func (q standingsQuery) Path() string { return strings.TrimSuffix("/standings?"+q.encode(), "?") }

// OnPage returns the same query for another page of rows.
func (q standingsQuery) OnPage(number int) standingsQuery {
	q.Page, q.WantsOwnPage = number, false
	return q
}

// onOwnPage drops the filter unless the reader's row passes it.
func (q standingsQuery) onOwnPage(isChosen bool) standingsQuery {
	q.WantsOwnPage = true
	if !isChosen {
		q.Filter = board.Filter{}
	}
	return q
}

// OnColumns returns the same query for another page of columns.
func (q standingsQuery) OnColumns(number int) standingsQuery {
	q.ColumnPage = number
	return q
}

// InView returns the same query for another view.
func (q standingsQuery) InView(view string) standingsQuery {
	q.View = view
	return q
}

// IsFiltered reports whether it may leave rows out.
func (q standingsQuery) IsFiltered() bool { return q.Filter != board.Filter{} }
