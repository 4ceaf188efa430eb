package page

import (
	"strings"
	"testing"
)

func TestAPacksTextIsSafeMarkdown(t *testing.T) {
	for written, want := range map[string]string{
		"**Big** <b onclick=x>":                    `<span class="md"><strong>Big</strong> &lt;b onclick=x&gt;</span>`,
		`<ins>Big</ins> <a href="/rat">rat</a>`:    ">Big rat</span>",
		"One<br/>two<BR>\nthree":                   ">One<br>\ntwo<br>\nthree<",
		"<details open><summary>Den</summary>Damp": ">Den<br>\nDamp<",
		`<img src="x" alt="A map" onerror="x">`:    ">A map</span>",
		"a <b and c> <name> `<b>` \\<i>":           "a &lt;b and c&gt; &lt;name&gt; <code>&lt;b&gt;</code> &lt;i&gt;",
		"|a|\n|-|\n|1<br>2|":                       "<td>1 2</td>",
		"[Rats](/list/big rats)":                   ">Rats<",
		"<script>\nx\n</script>":                   "&lt;script&gt;<br>\nx<br>",
		"[sum]*2 or 3*[dice], [dice](2)":           ">[sum]*2 or 3*[dice], [dice](2)<",
		"[sum]: feet\n\n[sum]":                     "<p>[sum]: feet</p>\n<p>[sum]</p>",
		"![A map](https://a.example/m)":            ">A map</span>",
		"[Go](javascript:x) [on](/rat)":            ">Go on<",
		`[Go](https://a.example/"x)`:               `<a href="https://a.example/&#34;x" rel="noreferrer">Go</a>`,
		"# Den\n|a|b|\n|-|-:|\n|1|2|":              "<td>2</td>",
		strings.Repeat("|<\n|", 20_000):            `<span class="md written">|&lt;`,
	} {
		if got := string(Markdown(written)); !strings.Contains(got, want) {
			t.Errorf("%.40q gave %.200q, want %q in it", written, got, want)
		}
	}
}
