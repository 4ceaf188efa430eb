package importer

import "encoding/xml"

// An element is any XML. A search that finds nothing gives the zero element, so that searches can be chained.
type element struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Text     string     `xml:",chardata"`
	Children []element  `xml:",any"`
}

// name gives the element's name without its namespace.
func (e element) name() string { return e.XMLName.Local }

func (e element) attr(name string) string {
	for _, a := range e.Attrs {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// child gives the first child that has a name.
func (e element) child(name string) element {
	for _, child := range e.Children {
		if child.name() == name {
			return child
		}
	}
	return element{}
}

// childWith gives the first child whose attribute has a value, which must not be empty.
func (e element) childWith(attr, value string) element {
	if value == "" {
		return element{}
	}
	for _, child := range e.Children {
		if child.attr(attr) == value {
			return child
		}
	}
	return element{}
}
