package tables

// The form in which the referee writes an entry of a pack. It needs no script: a button that adds or removes a row
// sends the form, and gets it back changed.

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/tabletop/packfile"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/text/source"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

// An entryForm is one that is being filled in. Its address has the entry's "kind" and "name", a part's "no", and "new"
// or "copy" if it adds something.
type entryForm struct {
	Kind   packfile.Kind
	From   table.Written // the entry that it starts from, if any
	No     int           // of the part that it writes, or 0 for a whole entry
	IsNew  bool
	Values url.Values

	seatPath string
	fields   []packfile.Field
	faults   map[string][]string // by the name of the control
	focus    string              // the control or row that was last at issue
	names    map[string][]string // those of each kind that a field suggests
	offer    offer               // to add what its faults say is missing
	added    string              // what was saved along with the entry
}

// nameControl holds the entry's name.
const nameControl = "name"

func addressIn(query url.Values) table.Address {
	return table.Address{Kind: query.Get("kind"), Name: query.Get("name"), No: numberOr(query.Get("no"), 0)}
}

// openForm gives the form at an address, as it first appears.
func openForm(place table.Place, query url.Values) (*entryForm, error) {
	at := addressIn(query)
	kind, err := place.Table.Game().Kind(at.Kind)
	if err != nil {
		return nil, err
	}
	isBlank := query.Has("new")
	f := &entryForm{Kind: kind, No: at.No, IsNew: isBlank || query.Has("copy"), fields: kind.Fields}
	f.seatPath = seatPath(place)
	if at.Name != "" {
		f.From, err = place.Find(table.Address{Kind: at.Kind, Name: at.Name})
		if err != nil {
			return nil, err
		}
	}
	body := f.From.Body
	switch {
	case at.No != 0 && isBlank && kind.Numbered != nil:
		body = source.Tree{}
	case at.No != 0:
		part, err := place.Find(at)
		if err != nil {
			return nil, err
		}
		body = part.Body
	case kind.IsList:
		body = source.Tree{}.With(kind.Fields[0].Key, body)
	case kind.Numbered != nil:
		body = body.Without(kind.Numbered.Key)
	}
	if at.No != 0 {
		f.fields = kind.Numbered.Fields
	}
	if at.No != 0 && f.IsNew {
		f.No = f.NextNo()
	}
	f.start(body)
	return f, f.findNames(place, f.fields)
}

func (f *entryForm) start(body source.Tree) {
	f.Values = url.Values{nameControl: {f.From.Name}}
	if f.IsNew && f.From.Name != "" {
		f.Values.Set(nameControl, f.From.Name+" (copy)")
	}
	fillMap(f.Values, bodyControl, f.fields, body)
}

// findNames looks up the names that some fields suggest.
func (f *entryForm) findNames(place table.Place, fields []packfile.Field) error {
	if f.names == nil {
		f.names = map[string][]string{}
	}
	for _, field := range fields {
		if err := f.findNames(place, field.Fields); err != nil {
			return err
		}
		if _, known := f.names[field.NamesOf]; known || field.NamesOf == "" {
			continue
		}
		entries, err := place.Written(packfile.Kind{Key: field.NamesOf})
		if err != nil {
			return err
		}
		f.names[field.NamesOf] = nil
		for _, entry := range entries {
			f.names[field.NamesOf] = append(f.names[field.NamesOf], entry.Name)
		}
	}
	return nil
}

// Suggestions gives the names that the form's fields suggest, by kind.
func (f *entryForm) Suggestions() map[string][]string { return f.names }

// Parts lists the numbered parts of the entry that the form starts from.
func (f *entryForm) Parts() []source.Tree {
	if f.Kind.Numbered == nil {
		return nil
	}
	return f.From.Body.At(f.Kind.Numbered.Key).Items()
}

// NextNo gives the number that a new part would have.
func (f *entryForm) NextNo() int { return len(f.Parts()) + 1 }

// save writes what was typed. If that is refused, each fault is noted at its control.
func (f *entryForm) save(r *http.Request, place table.Place) error {
	reader := &formReader{values: f.Values, controls: map[string]string{}}
	edit := f.edit(reader)
	reader.controls[table.NameField] = nameControl
	edit.Plain = acceptedOffer(f.Values.Get("add-missing"))
	if f.No != 0 && reader.faults == nil {
		reader.faults = f.completePart(&edit)
	}
	f.added = f.addedBy(edit)
	var err error = reader.faults
	if reader.faults == nil {
		err = place.Write(r.Context(), edit)
	}
	faults, hasFields := errors.AsType[table.Faults](err)
	if !hasFields {
		return err
	}
	f.faults = map[string][]string{}
	summary := "that is not saved yet:"
	for _, fault := range faults {
		control := reader.controlOf(fault.Field)
		f.faults[control] = append(f.faults[control], fault.Message)
		f.focus = cmp.Or(f.focus, control)
		f.offer.consider(control, fault)
		summary += "\n" + page.Sentence(keyOf(control)+fault.Message)
	}
	return refusal.New(refusal.Invalid, "%s", summary)
}

// keyOf gives a control's key as the start of a message, or nothing for a row or the whole form.
func keyOf(control string) string {
	key := control[strings.LastIndex(control, ".")+1:]
	if !strings.Contains(control, ".") || numberOr(key, -1) >= 0 {
		return ""
	}
	return key + ": "
}

func (f *entryForm) edit(reader *formReader) table.Edit {
	edit := table.Edit{Address: table.Address{Kind: f.Kind.Key, Name: f.From.Name, No: f.No}, IsNew: f.IsNew}
	if f.Kind.IsList {
		edit.Body = reader.read(bodyControl+"."+f.fields[0].Key, "", f.fields[0])
	} else {
		edit.Body = reader.readMap(bodyControl, "", f.fields)
	}
	if f.No != 0 {
		return edit
	}
	edit.Name = f.Values.Get(nameControl)
	if !f.IsNew {
		edit.Was = f.From.Name
	}
	if parts := f.Parts(); len(parts) > 0 {
		edit.Body = edit.Body.With(f.Kind.Numbered.Key, source.ListOf(parts...))
	}
	return edit
}

// afterSaving gives the query of the page that follows: the entry with its parts if it has those, or else the list.
func (f *entryForm) afterSaving() url.Values {
	name := source.Straighten(f.Values.Get(nameControl))
	query := url.Values{"page": {"homebrew"}, "kind": {f.Kind.Key}, "saved": {name}}
	if f.No != 0 {
		name = f.From.Name
		query.Set("saved", f.Kind.Numbered.One+" "+strconv.Itoa(f.No))
	}
	if f.added != "" {
		query.Set("added", f.added)
	}
	if f.Kind.Numbered != nil {
		query.Set("name", name)
	}
	return query
}

// sendEntry answers any button of an entry's form.
func (p *Pages) sendEntry(w http.ResponseWriter, r *http.Request, place table.Place) error {
	if err := place.RefereeOnly(); err != nil { // a player is refused before anything is looked up
		return err
	}
	if err := page.ParseForm(r); err != nil {
		return err
	}
	f, err := openForm(place, r.URL.Query())
	if err != nil {
		return p.drawContent(w, r, place, err)
	}
	f.Values = r.PostForm
	switch {
	case r.PostForm.Has("add-row"):
		f.focus = addRow(f.Values, r.PostForm.Get("add-row"))
	case r.PostForm.Has("remove-row"):
		f.focus = removeRow(f.Values, r.PostForm.Get("remove-row"))
	default:
		err = f.save(r, place)
		if err == nil {
			return page.SeeOther(w, r, pageAddress(place, f.afterSaving()))
		}
	}
	return p.drawWith(w, r, pageRequest{place: place, form: f}, err)
}

func (p *Pages) eraseEntry(w http.ResponseWriter, r *http.Request, place table.Place) error {
	at := addressIn(r.URL.Query())
	if err := place.Erase(r.Context(), at); err != nil {
		return p.draw(w, r, place, err)
	}
	query := url.Values{"page": {"homebrew"}, "kind": {at.Kind}}
	if at.No != 0 {
		query.Set("name", at.Name)
	}
	return page.SeeOther(w, r, pageAddress(place, query))
}

// A control is a field of the form as it is drawn, or one row of a list.
type control struct {
	packfile.Field
	Name     string
	Values   []string
	Faults   []string
	Offer    *offer
	Focus    bool
	Open     bool      // it, or something in it, is at issue
	Names    []string  // that it suggests
	NewEntry string    // the address of the form for one more of those
	Sections []section // of a group or a row
	Rows     []control
}

// A section is the controls under one heading, or under none.
type section struct {
	Heading  string
	Open     bool
	Controls []control
}

// Value gives what is typed in the control.
func (c control) Value() string { return cmp.Or(c.Values...) }

// Has reports if an option is chosen.
func (c control) Has(option string) bool { return slices.Contains(c.Values, option) }

// hasContent reports if anything is typed or chosen in the control.
func (c control) hasContent() bool {
	for _, s := range c.Sections {
		if slices.ContainsFunc(s.Controls, control.hasContent) {
			return true
		}
	}
	return c.Value() != "" && c.Value() != "no"
}

// NameControl gives the control for the entry's name.
func (f *entryForm) NameControl() control {
	field := packfile.Line(nameControl, f.Kind.NameHint).Called(cmp.Or(f.Kind.NameLabel, "Name"))
	return f.control(nameControl, field)
}

// Body gives all the other controls.
func (f *entryForm) Body() control {
	return f.control(bodyControl, packfile.Field{Input: packfile.GroupInput, Fields: f.fields})
}

func (f *entryForm) control(name string, field packfile.Field) control {
	c := control{Field: field, Name: name, Values: f.Values[name], Faults: f.faults[name], Focus: name == f.focus}
	c.Open = c.Focus || c.Faults != nil
	if name == f.offer.control {
		c.Offer = &f.offer
	}
	c.Names = f.names[field.NamesOf]
	c.NewEntry = f.seatPath + "?page=homebrew&new&kind=" + url.QueryEscape(field.NamesOf)
	switch field.Input {
	case packfile.GroupInput:
		for _, inner := range field.Fields {
			c.add(f.control(name+"."+inner.Key, inner))
		}
		if others := f.control(name+"."+otherKeys, otherKeysField); others.hasContent() {
			c.add(others)
		}
	case packfile.RowsInput:
		for _, rowName := range rowNames(f.Values, name) {
			row := f.control(rowName, packfile.Field{Input: packfile.GroupInput, Fields: field.Fields})
			row.Label = cmp.Or(f.Values.Get(rowName+".name"), field.One+" "+strconv.Itoa(len(c.Rows)+1))
			row.Values = []string{rowName[len(name)+1:]} // its step in the path
			c.Open = c.Open || row.Open
			c.Rows = append(c.Rows, row)
		}
	case packfile.ChoiceInput, packfile.TicksInput:
		for _, chosen := range c.Values {
			if chosen != "" && !slices.Contains(c.Options, chosen) {
				c.Options = append(slices.Clip(c.Options), chosen)
			}
		}
	}
	return c
}

var otherKeysField = packfile.Text(otherKeys, "What the fields above cannot show, as YAML.").Called("Other keys")

// add puts a control in a group, under its heading.
func (c *control) add(inner control) {
	if len(c.Sections) == 0 || c.Sections[len(c.Sections)-1].Heading != inner.Folded {
		c.Sections = append(c.Sections, section{Heading: inner.Folded})
	}
	last := &c.Sections[len(c.Sections)-1]
	last.Controls = append(last.Controls, inner)
	last.Open = last.Open || inner.Open || inner.hasContent()
	c.Open = c.Open || inner.Open
}
