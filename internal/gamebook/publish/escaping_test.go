package publish

import (
	"bytes"
	"regexp"
	"testing"
)

// hostile is a book with HTML, XML and Twine markup in every place that takes text.
const hostile = `---
title: "</title><script>x</script> & ]]>"
author: <b>
items:
  <img src=x>: {}
---
## 1
@title <i>
<script>alert(1)</script> [a](javascript:alert(1)) [b](http://a.example/"x) !["><script>](a.svg) ` +
	`(set: $a to 1) <<run>> [[x]]
:: Evil [script]

@take <img src=x>
- [<script>](#StoryData)
## StoryData
@ending victory`

func TestABooksTextAndPicturesStayInertInHTML(t *testing.T) {
	markup := regexp.MustCompile(`<script|<img src=x|javascript:|<b>|svg\+xml`)
	html := set(t, hostile, Numbers{}).HTML()
	if found := markup.Find(html); found != nil {
		t.Errorf("the HTML has %s", found)
	}
}

func TestABooksTextStaysInertInTwee(t *testing.T) {
	markup := regexp.MustCompile(`(?m)<|\(set:|\$a|\[\[x|^:: Evil`)
	twee, err := Twee(set(t, hostile, Numbers{}).Edition)
	if err != nil {
		t.Fatal(err)
	}
	_, passages, _ := bytes.Cut(twee, []byte(":: StoryData\n")) // the title above is a name, and is never run
	if found := markup.Find(passages); found != nil {
		t.Errorf("the Twee has %s:\n%s", found, twee)
	}
	if n := bytes.Count(twee, []byte(":: StoryData\n")); n != 1 {
		t.Errorf("%d passages are named StoryData, want only Twine's own:\n%s", n, twee)
	}
}

func TestATweeTitleIsPlainTextThatStartsNoPassage(t *testing.T) {
	for title, want := range map[string]string{
		"Salt & Iron [2]: $5_a": "Salt & Iron [2]: $5_a",
		":: Evil":               " :: Evil",
	} {
		twee, err := Twee(set(t, "---\ntitle: '"+title+"'\n---\n## 1\n@ending victory", Numbers{}).Edition)
		if err != nil || !bytes.HasPrefix(twee, []byte(":: StoryTitle\n"+want+"\n")) {
			t.Errorf("%v\n%s", err, twee)
		}
	}
}
