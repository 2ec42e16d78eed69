package web

// This file puts together what one reader sees of the standings.

import (
	"cmp"
	"encoding/base64"
	"html/template"
	"slices"
	"weak"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/contest/board"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
)

type standingsView struct {
	*service.Standings
	board.Choices
	Query standingsQuery
	standingsFrame

	columns []int
	sheet   *sheet
	// own is nil unless the reader's row is missing from the sheet, or shows them more than the sheet does.
	own *writtenRow
}

// standingsFrame is what changes about the rows, as results and accounts do.
type standingsFrame struct {
	RowPages, ColumnPages pager
	IsEmpty               bool
	// IsRanked says that the reader has a row, and IsOwnChosen that it passes the filter.
	IsRanked, IsOwnChosen bool
	// HasOwnResults says that the reader's row shows them what others do not see.
	HasOwnResults bool
	// Virtual is zero unless the reader has begun a virtual run.
	Virtual virtualPlace
}

// pager is a place among pages, which count from 1.
type pager struct {
	Number, Last int
}

// pagerAt gives the last page for one beyond it, since rows may have gone.
func pagerAt(wanted, count, size int) pager {
	last := board.Pages(count, size)
	return pager{Number: min(max(wanted, 1), last), Last: last}
}

// Links returns the first and the last page, and those around this one. A 0 stands for a gap.
func (p pager) Links() (numbers []int) {
	const reach = 2
	for number := 1; number <= p.Last; number++ {
		isNear := number >= p.Number-reach && number <= p.Number+reach
		if isNear || number == 1 || number == p.Last {
			numbers = append(numbers, number)
		} else if numbers[len(numbers)-1] != 0 {
			numbers = append(numbers, 0)
		}
	}
	return numbers
}

func (s *server) selectionFor(r *request, standings *service.Standings, filter board.Filter) (*board.Selection, error) {
	return selections.Get(selectionKey{weak.Make(standings), filter}, func() (*board.Selection, error) {
		if err := s.chargeVisitor(r, service.VisitorBytesForWork); err != nil {
			return nil, err
		}
		return board.Select(standings.Rows, filter), nil
	})
}

func (s *server) standingsView(r *request, query standingsQuery) (v standingsView, err error) {
	v.Query = query
	if v.Standings, err = r.standings(); err != nil {
		return v, err
	}
	selection, err := s.selectionFor(r, v.Standings, query.Filter)
	if err != nil {
		return v, err
	}
	v.Choices, v.IsEmpty = selection.Choices, selection.Len() == 0
	v.chooseColumns(selection)
	v.choosePage(selection, r.user.Account().ID)

	table := tableWriter{r.template("standings"), v.Standings, v.columns, r.locale}
	selected := selectionKey{weak.Make(v.Standings), query.Filter}
	key := sheetKey{selected, v.RowPages.Number, v.ColumnPages.Number, r.locale}
	v.sheet, err = sheets.Get(key, func() (*sheet, error) {
		if err := s.chargeVisitor(r, service.VisitorBytesForWork); err != nil {
			return nil, err
		}
		return table.writeSheet(selection, v.RowPages.Number)
	})
	if err != nil {
		return v, err
	}
	if run := r.user.VirtualResult(v.Standings); run != nil {
		return v, v.showVirtual(r, table, *run)
	}
	if !v.IsRanked {
		return v, nil
	}
	own, _ := r.user.OwnRow(v.Standings)
	v.HasOwnResults = own.HasHidden()
	place := inPlace
	if v.placeInSheet(own.ID) < 0 {
		place = pinned
	}
	if place == pinned || v.HasOwnResults {
		row, err := table.writeOwnRow(own, place)
		v.own = &row
		return v, err
	}
	return v, nil
}

func (v *standingsView) chooseColumns(selection *board.Selection) {
	if isWide(v.Standings) {
		v.ColumnPages = pagerAt(v.Query.ColumnPage, len(selection.Tried), columnsPerPage)
		v.columns = board.PageOf(selection.Tried, v.ColumnPages.Number, columnsPerPage)
		return
	}
	v.columns = make([]int, len(v.Standings.Columns()))
	for i := range v.columns {
		v.columns[i] = i
	}
}

func (v *standingsView) choosePage(selection *board.Selection, reader int64) {
	wanted := v.Query.Page
	if _, index, isRanked := v.RowOf(reader); isRanked {
		var ownPage int
		ownPage, v.IsOwnChosen = selection.PageWith(index, rowsPerPage)
		if v.IsRanked = true; v.Query.WantsOwnPage && v.IsOwnChosen {
			wanted = ownPage
		}
	}
	v.RowPages = pagerAt(wanted, selection.Len(), rowsPerPage)
}

func (v *standingsView) placeInSheet(account int64) int {
	return slices.IndexFunc(v.sheet.rows, func(row writtenRow) bool { return row.account == account })
}

// rows returns those of the table, in order.
func (v *standingsView) rows() []writtenRow {
	if v.own == nil {
		return v.sheet.rows
	}
	at := v.placeInSheet(v.own.account)
	if at < 0 {
		return slices.Concat([]writtenRow{*v.own}, v.sheet.rows)
	}
	rows := slices.Clone(v.sheet.rows)
	rows[at] = *v.own
	return rows
}

// body returns the same rows as text.
func (v *standingsView) body() []textPart {
	if v.own == nil {
		return []textPart{v.sheet.text}
	}
	own := privateText(v.own.html)
	at := v.placeInSheet(v.own.account)
	if at < 0 {
		return []textPart{own, v.sheet.text}
	}
	text, replaced := v.sheet.text.plain(), v.sheet.rows[at]
	before, after := text[:replaced.offset], text[replaced.offset+len(replaced.html):]
	return []textPart{newSharedText(before), own, newSharedText(after)}
}

// standingsVersion names all that a page shows, and nothing else. So it tells nothing of a hidden result.
type standingsVersion struct {
	frame, rows string
}

func (v standingsVersion) String() string { return v.frame + "." + v.rows }

func (v *standingsView) version(r *request) standingsVersion {
	short := func(values ...any) string {
		digest := blob.DigestOf(values...)
		return base64.RawURLEncoding.EncodeToString(digest[:12])
	}
	state := r.user.State()
	own := cmp.Or(v.own, &writtenRow{})
	return standingsVersion{
		frame: short(v.standingsFrame, v.sheet.headingsDigest, v.View, v.Frozen, v.Rules, v.Title, v.Phase,
			v.Start, v.End(), v.Freeze, state.HidesResults(state.Now), state.TakesPractice(state.Now), r.locale.Tag,
			v.OffersFilter()),
		rows: short(v.sheet.digest, own.version, own.rank),
	}
}

// Columns returns the problems that the page shows.
func (v *standingsView) Columns() []service.Problem {
	problems := make([]service.Problem, len(v.columns))
	for i, column := range v.columns {
		problems[i] = v.Tasks[column]
	}
	return problems
}

func (v *standingsView) IsJurys() bool { return v.View == rules.JuryView }

func (v *standingsView) IsWide() bool { return isWide(v.Standings) }

func (v *standingsView) ShowsSolved() bool { return showsSolved(v.Standings) }

// OffersFilter holds once there is more than a glance takes in.
func (v *standingsView) OffersFilter() bool {
	const fewRows = 20
	hasChoices := v.Groups.Differ() || v.Organisations.Differ() || v.HasUnofficial
	return hasChoices || len(v.Rows) > fewRows || v.Query.IsFiltered()
}

// OwnPath leads to the reader's row among its neighbours.
func (v *standingsView) OwnPath() string { return v.Query.onOwnPage(v.IsOwnChosen).Path() }

// filterField chooses one of some names.
type filterField struct {
	Name, Value string
	// Options is empty if there are too many to list, and the name is typed.
	Options []string
}

func filterFieldOf(name, value string, options board.Names) *filterField {
	switch {
	case !options.Differ() && value == "":
		return nil
	case value != "" && !slices.Contains(options.Listed, value):
		return &filterField{Name: name, Value: value}
	}
	return &filterField{Name: name, Value: value, Options: options.Listed}
}

func (v *standingsView) GroupField() *filterField {
	return filterFieldOf("group", v.Query.Group, v.Groups)
}

func (v *standingsView) OrganisationField() *filterField {
	return filterFieldOf("organisation", v.Query.Organisation, v.Organisations)
}

// bodyMark stands for the rows while the rest of the page is written. No text of a user's can have a tag.
const bodyMark = "<!--rows-->"

func (*standingsView) Body() template.HTML { return bodyMark }
