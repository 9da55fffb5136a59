package report

import (
	"cmp"
	"crypto/sha256"
	_ "embed" // the page's template, style and script
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/text/terminal"
)

// Files says where a report was written.
type Files struct {
	// Page needs no other file.
	Page string `json:"page"`
	// Folder holds the page's figures as SVG and PDF, and its tables as CSV, Markdown and LaTeX.
	Folder string `json:"figures_and_tables"`
	// Earlier, unless it is empty, holds the files of a report that was in the way and may have been edited.
	Earlier string `json:"earlier,omitempty"`
}

// Write writes the page of the folder dir. out is the page's file if it ends in ".html",
// and otherwise a folder for report.html; if it is empty, that folder is dir.
func (p Page) Write(dir, out string) (Files, error) {
	switch ending := filepath.Ext(out); {
	case slices.Contains([]string{".htm", ".pdf", ".md", ".svg", ".png"}, ending):
		return Files{}, fmt.Errorf("%s: a report is a file that ends in .html", out)
	case ending != ".html":
		out = filepath.Join(cmp.Or(out, dir), pageFile)
	}
	files := Files{Page: out, Folder: strings.TrimSuffix(out, ".html") + "-files"}
	p.folder, p.makers = filepath.Base(files.Folder), store.Provenance(dir)
	for _, source := range p.sources {
		p.makers = append(p.makers, store.Provenance(source)...)
	}
	parts, err := p.parts(files.Folder)
	if err != nil {
		return Files{}, err
	}
	main := store.Output{Path: files.Page, Write: func(w io.Writer) error { return pageTemplate.Execute(w, p) }}
	// Inside dir, the folder's own mode guards the page.
	if filepath.Dir(out) != filepath.Clean(dir) {
		main.Sources = []string{dir}
	}
	main.Sources = append(main.Sources, p.sources...)
	if files.Earlier, err = files.setAside(append(parts, main)); err != nil {
		return Files{}, err
	}
	return files, store.Publish("report", main, parts...)
}

const pageFile = "report.html"

var (
	//go:embed page/page.html
	pageText string
	//go:embed page/style.css
	style string
	//go:embed page/viewer.js
	script string

	pageTemplate = template.Must(template.New("page").Funcs(template.FuncMap{"printable": terminal.Printable}).Parse(pageText))
)

// A Page is a report that is ready to be written. Its fields and its other methods are for the template.
type Page struct {
	Title, Subtitle string
	// Notice qualifies the whole page.
	Notice   string
	Sections []section
	Viewer   []*sample
	// Across labels the viewer's choice among its samples.
	Across string

	drawing game.Drawing
	// folder is the name of the one beside the page, with its figures and tables.
	folder string
	// sources are any further folders that the page is made from.
	sources []string
	makers  []store.Invocation
}

// A section answers one question about the source.
type section struct {
	ID, Title string
	// Warnings qualify the figures, so they come before them. Notes come after.
	Warnings []string
	Intro    string
	Parts    []part
	Terms    []game.Term
	Notes    []string
}

// A part is a row of figures on one scale, and the tables that go with them.
type part struct {
	// Fold, unless it is empty, is the heading under which the part is tucked away.
	Fold    string
	Figures []*figure
	Tables  []*table
}

// add appends a part, less its empty tables, unless nothing is left of it.
func (s *section) add(p part) {
	p.Tables = slices.DeleteFunc(p.Tables, func(t *table) bool { return len(t.Rows) == 0 })
	if len(p.Figures)+len(p.Tables) > 0 {
		s.Parts = append(s.Parts, p)
	}
}

func newPage(s *source) Page {
	p := Page{Title: s.title, Subtitle: s.subtitle, Across: "Set", drawing: drawerOf(s.game).Drawing()}
	if s.table != nil {
		p.Across = "Pair"
	}
	for _, build := range []func(*source) section{
		verdictsSection, pairsSection, armsSection, ladderSection, roundsSection, behaviourSection, viewerSection, costSection, recipeSection,
	} {
		if built := build(s); len(built.Parts) > 0 {
			p.Sections = append(p.Sections, built)
		}
	}
	for _, e := range s.evaluations() {
		p.Viewer, p.Notice = append(p.Viewer, e.sample), cmp.Or(p.Notice, noticeOf(e.result.Scoring))
	}
	return p
}

func noticeOf(scoring evaluation.Scoring) string {
	if scoring != 0 {
		return ""
	}
	return "This result is shown as release 0.1 scored it. Giving its command again scores it anew, with another --out if a scripted player took part."
}

// parts numbers and names the figures and tables, and returns their files.
func (p Page) parts(folder string) (files []store.Output, err error) {
	add := func(name string, write func(io.Writer) error) {
		files = append(files, store.Output{Path: filepath.Join(folder, name), Write: write})
	}
	// No part may take the name of the whole document.
	whole := strings.TrimSuffix(latexFile, ".tex")
	figures, tables := fileNames{whole: true}, fileNames{whole: true}
	for _, s := range p.Sections {
		for _, part := range s.Parts {
			if err := drawTogether(part.Figures); err != nil {
				return nil, err
			}
			for _, f := range part.Figures {
				f.Name = figures.take(f.Name)
				f.Number = len(figures) - 1
				add(f.Name+".svg", f.writeSVG)
				add(f.Name+".pdf", f.writePDF)
			}
			for _, t := range part.Tables {
				t.Name = tables.take(t.Name)
				t.Number = len(tables) - 1
				add(t.Name+".csv", t.writeCSV)
				add(t.Name+".md", t.writeMarkdown)
				add(t.Name+".tex", t.writeLaTeX)
			}
		}
	}
	add(latexFile, p.writeLaTeX)
	return files, nil
}

func (f *figure) writeSVG(w io.Writer) error {
	_, err := w.Write(f.svg)
	return err
}

// Image returns the figure for an img element, inside which no SVG can run a script.
func (f *figure) Image() template.URL {
	return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(f.svg))
}

// A shownPart has the address, from the page, of the folder that holds its files.
type shownPart struct {
	part
	Folder string
}

// Shown returns a part as its template needs it.
func (p Page) Shown(of part) any { return shownPart{of, "./" + url.PathEscape(p.folder)} }

// Markup is the game's part of the viewer.
func (p Page) Markup() template.HTML { return template.HTML(p.drawing.Markup) }

// Style is the page's, and then the game's.
func (p Page) Style() template.CSS { return template.CSS(style + p.drawing.Style) }

// Script is the game's, and then the viewer that calls it.
func (p Page) Script() template.JS {
	return template.JS("\"use strict\";\n" + p.drawing.Script + "\n" + script)
}

// Policy lets the page use its own style, script and figures, and nothing else.
func (p Page) Policy() string {
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return base64.StdEncoding.EncodeToString(sum[:])
	}
	return fmt.Sprintf("default-src 'none'; img-src data:; style-src 'sha256-%s'; script-src 'sha256-%s'; "+
		"base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'", hash(string(p.Style())), hash(string(p.Script())))
}
