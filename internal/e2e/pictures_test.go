//go:build unix

package e2e

import (
	"encoding/csv"
	"encoding/xml"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/thicket/thicket/internal/outside"
)

// awkward is a task whose name and atoms would be markup or formulas if they could.
const awkward = "=1+1<script>"

func awkwardTask(t *testing.T) string {
	dir := t.TempDir()
	write(t, dir+"/"+awkward+"/bias.pl", "class(linear). head_pred(=, 1). max_clauses(2).")
	write(t, dir+"/"+awkward+"/exs.pl", `neg(=(a)). pos(=('<script>document.title="ran"</script>')). neg(=(b)). pos(=('=1+1')).`)
	return dir
}

func TestThePageInABrowser(t *testing.T) {
	outside.Require(t, "chromium")
	dir := awkwardTask(t)
	browser := "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking " +
		"--disable-component-update --disable-sync --user-data-dir=profile"
	if os.Geteuid() == 0 {
		browser += " --no-sandbox" // Chromium does not start as root without it
	}
	shell(t, dir, 0, "thicket predict '"+awkward+"' --report run.html")
	page := read(t, dir+"/run.html")
	// A frame as wide as a phone, which a window cannot be, reports any overflow.
	write(t, dir+"/phone.html", `<iframe width="340" src="run.html" onload="
		const page = this.contentDocument, shown = s => page.querySelector(s).getBoundingClientRect().width > 100;
		document.body.textContent = [page.title, 'scripts ' + page.scripts.length, 'fits ' + (page.documentElement.scrollWidth <= 340),
			'charts ' + shown('.narrow svg') + ' ' + shown('.wide svg'), page.body.innerText].join('; ')"></iframe>`)
	seen := shell(t, dir, 0, browser+" --allow-file-access-from-files --dump-dom file://$PWD/phone.html")
	contains(t, seen, "=1+1&lt;script&gt; – Thicket", "scripts 0", "fits true", "charts true false",
		`&lt;script&gt;document.title="ran"`, "ω×2", "upper bound", "thicket predict '=1+1&lt;script&gt;' --report run.html")
	for _, outside := range []string{"src=", "href=", "url("} {
		if strings.Contains(page, outside) {
			t.Errorf("the page is not self-contained: it has %s", outside)
		}
	}
}

func TestPlots(t *testing.T) {
	dir := awkwardTask(t)
	shell(t, dir, 0, "for kind in svg pdf png; do thicket predict '"+awkward+"' --plot run.$kind; done")
	var svg struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal([]byte(read(t, dir+"/run.svg")), &svg); err != nil {
		t.Fatal(err)
	}
	contains(t, strings.Join(svg.Texts, "\n"), awkward, "ω×2", "exact", "examples seen")
	if !strings.HasPrefix(read(t, dir+"/run.pdf"), "%PDF") {
		t.Error("run.pdf is no PDF")
	}
	if size, err := png.DecodeConfig(strings.NewReader(read(t, dir+"/run.png"))); err != nil || size.Width < 1800 {
		t.Errorf("run.png is %d wide: %v", size.Width, err)
	}
	shell(t, dir, 2, "thicket predict even --plot run.gif")
}

func TestCellsStayText(t *testing.T) {
	dir := awkwardTask(t)
	const run = "thicket experiment '" + awkward + "' --seeds 2 --plot curves.svg"
	shell(t, dir, 0, run+"; cp results.csv first.csv; "+run+"; cmp results.csv first.csv")
	rows, err := csv.NewReader(strings.NewReader(read(t, dir+"/results.csv"))).ReadAll()
	if err != nil || len(rows) != 3 {
		t.Fatalf("%d rows: %v", len(rows), err)
	}
	for _, cell := range rows[1] {
		if strings.IndexAny(cell, "=+-@") == 0 {
			t.Errorf("the cell %s is a formula", cell)
		}
	}
	contains(t, read(t, dir+"/curves.svg"), "=1+1&lt;script&gt;")
}
