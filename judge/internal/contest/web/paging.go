package web

import "strconv"

// pageOf is one page of a long list.
type pageOf[T any] struct {
	Items []T
	// Number counts from 1, and is one of so many Pages.
	Number, Pages int
	// Previous and Next are addresses, or empty.
	Previous, Next string
}

// paged returns the page that a request asks for, or the nearest that exists.
func paged[T any](r *request, all []T, perPage int) pageOf[T] {
	p := pageOf[T]{Pages: max(1, (len(all)+perPage-1)/perPage)}
	p.Number = int(min(max(1, idOf(r.FormValue("page"))), int64(p.Pages)))
	p.Items = all[(p.Number-1)*perPage : min(p.Number*perPage, len(all))]
	addressOf := func(number int) string {
		query := r.URL.Query()
		query.Set("page", strconv.Itoa(number))
		return r.base + r.ownPath() + "?" + query.Encode()
	}
	if p.Number > 1 {
		p.Previous = addressOf(p.Number - 1)
	}
	if p.Number < p.Pages {
		p.Next = addressOf(p.Number + 1)
	}
	return p
}
