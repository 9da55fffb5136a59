package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/frugal/frugal/internal/text/terminal"
)

// latexFile is the document that holds every figure and table.
const latexFile = "report.tex"

// These are in characters and in rows.
const (
	widestCell  = 70
	longestPage = 40
)

// latexSigns has all that plain LaTeX would run, join into a ligature, or read as an option of the \\ before it.
var latexSigns = map[rune]string{
	'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '$': `\$`, '&': `\&`, '#': `\#`, '%': `\%`, '_': `\_`,
	'^': `\textasciicircum{}`, '~': `\textasciitilde{}`, '<': `\textless{}`, '>': `\textgreater{}`, '|': `\textbar{}`,
	'`': `\textasciigrave{}`, '"': `\texttt{\char34}`, '[': `{[}`, ']': `{]}`, '*': `{*}`,
	'“': "``", '”': `''`, '‘': "`", '’': `'`, '–': `\textendash{}`, '—': `\textemdash{}`, '…': `\dots{}`, 'ß': `\ss{}`, 'ø': `\o{}`, 'ł': `\l{}`,
}

// latexAccents has the command for each combining mark.
var latexAccents = map[rune]string{
	0x300: "`", 0x301: "'", 0x302: "^", 0x303: "~", 0x304: "=", 0x306: "u", 0x307: ".", 0x308: `"`, 0x30a: "r", 0x30b: "H", 0x30c: "v", 0x327: "c",
}

// latexText is ASCII that any engine sets as text. A character that the default fonts lack becomes its number, as in [U+4E2D].
func latexText(text string) string {
	var b strings.Builder
	for _, r := range norm.NFC.String(terminal.Printable(text)) {
		switch parts := []rune(norm.NFD.String(string(r))); {
		case latexSigns[r] != "":
			b.WriteString(latexSigns[r])
		case r == '-' && strings.HasSuffix(b.String(), "-"):
			b.WriteString("{}-")
		case r <= unicode.MaxASCII:
			b.WriteRune(r)
		case len(parts) == 2 && parts[0] <= unicode.MaxASCII && unicode.IsLetter(parts[0]) && latexAccents[parts[1]] != "":
			fmt.Fprintf(&b, `\%s{%c}`, latexAccents[parts[1]], parts[0])
		default:
			fmt.Fprintf(&b, "{[}%U{]}", r)
		}
	}
	return b.String()
}

func latexCell(c cell) string {
	spelt := latexText(c.Shown)
	if digits, negative := strings.CutPrefix(spelt, "-"); negative && c.Exact != "" {
		spelt = "$-$" + digits
	}
	switch {
	case spelt == "":
		return "--"
	case c.Strong:
		return `\textbf{` + spelt + "}"
	}
	return spelt
}

// tabular spells the table for the package booktabs.
func (t *table) tabular() string {
	var b strings.Builder
	b.WriteString(`\begin{tabular}{`)
	for column := range t.Header {
		switch {
		case t.Numeric(column):
			b.WriteString("r")
		case slices.ContainsFunc(t.Rows, func(row []cell) bool { return len(row[column].Shown) > widestCell }):
			b.WriteString("p{34em}")
		default:
			b.WriteString("l")
		}
	}
	b.WriteString("}\n\\toprule\n")
	for i, line := range t.lines(latexCell) {
		if b.WriteString(strings.Join(line, " & ") + " \\\\\n"); i == 0 {
			b.WriteString("\\midrule\n")
		}
	}
	return b.String() + "\\bottomrule\n\\end{tabular}%\n"
}

// writeLaTeX leaves the float and the caption to the paper that inputs it.
func (t *table) writeLaTeX(w io.Writer) error {
	_, err := fmt.Fprintf(w, "%% Table %d. %s\n%% It needs the package booktabs.\n%s", t.Number, latexText(t.Caption), t.tabular())
	return err
}

const latexPreamble = `\documentclass{article}
\usepackage{booktabs,graphicx}
\usepackage[margin=2cm]{geometry}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
% \exhibit{caption}{figure or table} keeps the two together, and shrinks one that is too wide.
\newcommand{\exhibit}[2]{\par\medskip\begin{minipage}{\linewidth}\small#1\par\smallskip
  \resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#2}\end{minipage}\par}
\begin{document}
`

// writeLaTeX writes the page, less its viewer, as a document made of the files beside it.
func (p Page) writeLaTeX(w io.Writer) error {
	var b strings.Builder
	paragraphs := func(texts ...string) {
		for _, text := range texts {
			if text != "" {
				b.WriteString(latexText(p.Named(text)) + "\n\n")
			}
		}
	}
	exhibit := func(kind string, number int, caption, body string) {
		fmt.Fprintf(&b, "\\exhibit{\\textbf{%s %d.} %s}{%s}\n", kind, number, latexText(caption), body)
	}
	fmt.Fprintf(&b, "%s{\\LARGE %s\\par}\n\n", latexPreamble, latexText(p.Title))
	paragraphs(p.Subtitle, p.Notice, p.MadeBy())
	for _, s := range p.Sections {
		fmt.Fprintf(&b, "\\section*{%s}\n", latexText(s.Title))
		paragraphs(slices.Concat(s.Warnings, []string{s.Intro})...)
		for _, part := range s.Parts {
			for _, f := range part.Figures {
				exhibit("Figure", f.Number, f.Caption, `\includegraphics{`+f.Name+".pdf}")
			}
			for _, t := range part.Tables {
				if len(t.Rows) <= longestPage {
					exhibit("Table", t.Number, t.Caption, `\input{./`+t.Name+`.tex}\unskip`)
					continue
				}
				piece := *t
				for piece.Rows = range slices.Chunk(t.Rows, longestPage) {
					exhibit("Table", t.Number, piece.Caption, "%\n"+piece.tabular())
					piece.Caption = "Continued."
				}
			}
		}
		for _, term := range s.Terms {
			fmt.Fprintf(&b, "\\textbf{%s.} %s\n\n", latexText(term.Name), latexText(term.Meaning))
		}
		paragraphs(s.Notes...)
	}
	_, err := io.WriteString(w, b.String()+"\\end{document}\n")
	return err
}
