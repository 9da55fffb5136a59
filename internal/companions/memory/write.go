package memory

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/internal/companions/memory/embedding"
	"github.com/frugal/frugal/internal/store"
)

// segmentBytes is the text at which a segment is full. It bounds what forgetting a small source rewrites.
const segmentBytes = 1 << 20

// AddOptions are the choices of one [Add].
type AddOptions struct {
	// Encoder is the memory's own static matrix if nil. One that the memory did not have gives every line a new vector.
	Encoder embedding.Encoder
	// WordsAlone drops all vectors.
	WordsAlone bool
	// Append puts each input after the source of its name, and not in its place.
	Append bool
	// Time is that of new lines with no stamp, and is the present if zero.
	Time time.Time
}

// Add stores the inputs, all or none, and makes the folder if need be. An input replaces the source of its name or path.
func Add(ctx context.Context, dir string, inputs []Input, options AddOptions) (Contents, error) {
	var paths []string
	for _, in := range inputs {
		if err := in.check(); err != nil {
			return Contents{}, err
		}
		paths = append(paths, in.from)
	}
	if err := store.KeepPrivate(dir, paths...); err != nil {
		return Contents{}, err
	}
	return change(ctx, dir, func(r *rewrite) error {
		err := r.encodeWith(options)
		for i := 0; err == nil && i < len(inputs); i++ {
			err = r.add(inputs[i], options)
		}
		return err
	})
}

// Forget removes the sources of these names or paths, all or none. Their text leaves the folder.
func Forget(ctx context.Context, dir string, names []string) (Contents, error) {
	if _, err := readCatalog(dir); err != nil {
		return Contents{}, err
	}
	return change(ctx, dir, func(r *rewrite) error {
		var gone []*entry
		for _, name := range names {
			path, _ := filepath.Abs(name) // with no working folder, only the name is looked for
			e := cmp.Or(r.named[name], r.named[filepath.ToSlash(filepath.Clean(name))], r.placed[path])
			if e == nil {
				return fmt.Errorf("%s holds no source %q; 'frugal memory list' gives their names", dir, name)
			}
			gone = append(gone, e)
		}
		for _, e := range gone {
			if err := r.reopen(e.file); err != nil {
				return err
			}
		}
		r.pending = slices.DeleteFunc(r.pending, func(e *entry) bool { return slices.Contains(gone, e) })
		return nil
	})
}

// An entry is a source during a change.
type entry struct {
	Source
	file int // its segment, or 0 once it is pending
	text text
	// old is what the vectors may be taken from, if they must be made.
	old *text
}

// A rewrite is a change under way. Its pending sources lie in no segment.
type rewrite struct {
	*writer
	encoder       embedding.Encoder
	pending       []*entry
	named, placed map[string]*entry
}

func change(ctx context.Context, dir string, edit func(*rewrite) error) (Contents, error) {
	w, err := openWriter(dir)
	if err != nil {
		return Contents{}, err
	}
	defer w.Close()
	r := &rewrite{writer: w, named: map[string]*entry{}, placed: map[string]*entry{}}
	for _, listed := range w.Segments {
		for _, source := range listed.Sources {
			r.note(&entry{Source: source, file: listed.File})
		}
	}
	for _, step := range []func() error{func() error { return edit(r) }, r.gather, func() error { return r.write(ctx) }, r.commit} {
		if err := step(); err != nil {
			return Contents{}, err
		}
	}
	return r.contents(), nil
}

func (r *rewrite) note(e *entry) {
	if r.named[e.Name] = e; e.Path != "" {
		r.placed[e.Path] = e
	}
}

// reopen takes a segment out of the catalog, if it is still there, and makes its sources pending.
func (r *rewrite) reopen(file int) error {
	at := slices.IndexFunc(r.Segments, func(l listing) bool { return l.File == file })
	if at < 0 {
		return nil
	}
	s, err := readSegment(r.Path(), r.Segments[at])
	if err != nil {
		return err
	}
	for i, source := range r.Segments[at].Sources {
		e := r.named[source.Name]
		e.file, e.text = 0, s.Texts[i]
		r.pending = append(r.pending, e)
	}
	r.Segments = slices.Delete(r.Segments, at, at+1)
	return nil
}

// encodeWith settles the encoder, and has every vector made again if it is a new one.
func (r *rewrite) encodeWith(options AddOptions) (err error) {
	r.encoder = options.Encoder
	switch {
	case options.WordsAlone:
		r.encoder, r.Encoder = nil, encoding{}
	case r.encoder == nil && r.Encoder.Matrix > 0:
		r.encoder, err = embedding.Load(r.Path(fileName(matrixPrefix, r.Encoder.Matrix)))
		return err
	case r.encoder == nil && r.Encoder.Identity != "":
		return fmt.Errorf("%s has the vectors of an endpoint's %q, whose address is not stored: name it again with --embeddings, or drop them with --embeddings none", r.Path(), r.Encoder.Name)
	case r.encoder == nil || r.encoder.Identity() == r.Encoder.Identity:
		return nil
	default:
		r.Encoder = encoding{Name: r.encoder.Name(), Identity: r.encoder.Identity()}
	}
	if static, ok := r.encoder.(*embedding.Static); ok {
		r.Files++
		r.Encoder.Matrix, err = r.Files, static.Save(r.Path(fileName(matrixPrefix, r.Files)))
	}
	for err == nil && len(r.Segments) > 0 {
		err = r.reopen(r.Segments[0].File)
	}
	for _, e := range r.pending {
		e.text.Passages, e.old = embedding.Packed{}, &text{}
	}
	return err
}

func (r *rewrite) add(in Input, options AddOptions) error {
	e := cmp.Or(r.named[in.name], r.placed[in.path])
	switch {
	case e == nil:
		e = &entry{Source: Source{Name: in.name}}
		r.pending = append(r.pending, e)
	case in.clashes(e.Source):
		return fmt.Errorf("%s: the memory has another file of this name, %s; forget that one, or give this one a --name", in.name, cmp.Or(e.Path, "which was given as text"))
	}
	if err := r.reopen(e.file); err != nil {
		return err
	}
	old := e.text
	if options.Append && old.Text != "" {
		in.text = strings.TrimSuffix(old.Text, "\n") + "\n" + in.text
		if err := in.check(); err != nil {
			return err
		}
	}
	r.Changed = max(r.Changed+1, time.Now().UnixMicro())
	e.text, e.old = text{Text: in.text}, &old
	e.text.date(old, cmp.Or(options.Time, time.UnixMicro(r.Changed)))
	e.Source = Source{Name: e.Name, Path: cmp.Or(in.path, e.Path), Lines: e.text.count(), Bytes: len(in.text), Added: r.Changed}
	r.note(e)
	return nil
}

// gather reopens the smallest segments while they are at most twice what is pending. So
// many small changes leave few segments, and a line is rewritten only as its segment grows by half.
func (r *rewrite) gather() error {
	size := func(l listing) (bytes int) {
		for _, source := range l.Sources {
			bytes += source.Bytes
		}
		return bytes
	}
	pending := 0
	for _, e := range r.pending {
		pending += e.Bytes
	}
	for len(r.Segments) > 0 && pending < segmentBytes {
		smallest := slices.MinFunc(r.Segments, func(a, b listing) int { return size(a) - size(b) })
		if size(smallest) > 2*pending || size(smallest) >= segmentBytes {
			break
		}
		if err := r.reopen(smallest.File); err != nil {
			return err
		}
		pending += size(smallest)
	}
	return nil
}

// write puts the pending sources into new segments.
func (r *rewrite) write(ctx context.Context) error {
	var groups [][]*entry
	bytes := 0
	for _, e := range r.pending {
		if groups == nil || bytes >= segmentBytes || e.Bytes >= segmentBytes {
			groups, bytes = append(groups, nil), 0
		}
		groups[len(groups)-1], bytes = append(groups[len(groups)-1], e), bytes+e.Bytes
	}
	first := r.Files + 1
	r.Files += len(groups)
	return actors.Map(ctx, actors.Job{Count: len(groups)}, func(ctx context.Context, i int) (listing, error) {
		listed, s := listing{File: first + i}, segment{}
		for _, e := range groups[i] {
			t := e.text
			if e.old != nil && r.encoder != nil {
				if err := t.embed(ctx, r.encoder, *e.old); err != nil {
					return listed, fmt.Errorf("%s: %w", e.Name, err)
				}
			}
			listed.Sources, s.Texts = append(listed.Sources, e.Source), append(s.Texts, t)
		}
		s.Index = newIndex(s.Texts)
		return listed, store.WriteFile(r.Path(fileName(segmentPrefix, listed.File)), segmentFormat, s)
	}, func(_ int, listed listing) error {
		r.Segments = append(r.Segments, listed)
		return nil
	})
}
