package game

// Drawn is a game that draws its boards in a report's viewer. Without it the viewer
// shows the board, and the observation behind each call, as JSON.
//
// What the Draw methods return reaches the drawing's script as JSON.
type Drawn[B, O, E any] interface {
	Drawing() Drawing
	DrawBoard(board B) any
	DrawEpisode(episode E) any
	// DrawCall is for the episode's call with an index, which was made from seen.
	DrawCall(episode E, index int, seen O) any
}

// A Drawing is a game's part of the viewer. It enters the page unescaped, so it must be constant text.
type Drawing struct {
	// Markup is HTML, which lies between the viewer's buttons and its list of calls. Style is CSS. It
	// follows the reader's dark mode if it takes its colours from the page's variables: --ink, --muted, --rule,
	// --edge, --paper, --wash, --seen, --told, --told-ink, --blue, --vermilion and --green. A list of class key is a legend.
	Markup, Style string
	// Script is JavaScript that defines the object drawing. The page's policy lets it make
	// elements and text nodes, and neither parse HTML nor make requests.
	//
	// drawing.show(conversation, board, step) draws a step: a call's index or, after the last, the ending.
	// A conversation has calls, an ending and a score, and a call has a seat, a record and perhaps a
	// reason. Each also has drawn, from its Draw method.
	//
	// Two more methods may reword the viewer: call(call, conversation) returns any of {who, asides, score,
	// said, illegal}, and ending(conversation, board) a sentence. element(tag, className, ...children) is at hand.
	Script string
}

// Captioned is a game that explains its figures in a report.
type Captioned interface {
	Captions() Captions
}

// Captions are a few sentences each. Any may be empty.
type Captions struct {
	// Score says what a score is, Rounds what a round of candidates is, and Bounds what the [Bounds] are.
	Score, Rounds, Bounds string
	// Cautions follow the arms' scores.
	Cautions []string
	// Rungs names those that figures show, if not all.
	Rungs []string
	// Terms explain the game's rungs, its measures, and any arm that is not one of the standard ones.
	Terms []Term
}

// A Term is a name that a report shows, and what it means.
type Term struct{ Name, Meaning string }

// Observed is a game that describes a team's policy, from its transcripts, in a report.
type Observed[B, E any] interface {
	// Observer returns an observer that has read no episode yet.
	Observer() Observer[B, E]
}

// An Observer reads the finished episodes of one arm.
type Observer[B, E any] interface {
	Add(episode E, board B)
	Profile() Profile
}

// A Profile describes a policy. It has the same figures whatever the episodes.
type Profile struct {
	// About explains the figures.
	About   string
	Figures []Figure
	// Idle is set if the episodes show nothing of a policy.
	Idle bool
	// Histograms are drawn for the treatment.
	Histograms []Histogram
}

// A Figure is one column of a table.
type Figure struct {
	Name  string
	Value float64
	// Applies is false for a mean or a share of nothing.
	Applies bool
	// A Share is shown as a percentage, and any other value to some Places.
	Share  bool
	Places int
}

// A Histogram has a share for each of its bins, which chance would fill evenly.
type Histogram struct {
	// Name names the figure's file, and X and Y label its axes.
	Name, Caption, X, Y string
	Bins                []string
	Shares              []float64
}

func addDrawing[B, R, O, E any](a *Any, g Game[B, R, O, E]) {
	if drawn, ok := g.(Drawn[B, O, E]); ok {
		a.Drawn = erasedDrawn[B, O, E]{drawn}
	}
	if captioned, ok := g.(Captioned); ok {
		a.Captions = captioned.Captions()
	}
	if observed, ok := g.(Observed[B, E]); ok {
		a.Observer = func() Observer[any, any] { return erasedObserver[B, E]{observed.Observer()} }
	}
}

type erasedDrawn[B, O, E any] struct{ Drawn[B, O, E] }

func (d erasedDrawn[B, O, E]) DrawBoard(board any) any     { return d.Drawn.DrawBoard(board.(B)) }
func (d erasedDrawn[B, O, E]) DrawEpisode(episode any) any { return d.Drawn.DrawEpisode(episode.(E)) }

func (d erasedDrawn[B, O, E]) DrawCall(episode any, index int, seen any) any {
	return d.Drawn.DrawCall(episode.(E), index, seen.(O))
}

type erasedObserver[B, E any] struct{ Observer[B, E] }

func (o erasedObserver[B, E]) Add(episode, board any) { o.Observer.Add(episode.(E), board.(B)) }
