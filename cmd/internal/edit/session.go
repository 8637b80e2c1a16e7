package edit

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/cmd/internal/scaffold"
	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
)

// Session is one cluster's input while it is edited.
type Session struct {
	request load.Request
	files   *files
	// before is the input as it is on disk, and now as the edits leave it. Both are surveyed.
	before, now *load.Side
	// candidates is the devices as init sees them, which no edit changes.
	candidates []*scaffold.Candidate
	// notes is what the user should know, and steps what to do once the edit is synced.
	notes []string
	steps []step
}

// Open reads an input and its hardware.
func Open(request load.Request) (*Session, error) {
	if slices.Contains(request.Paths, "-") {
		return nil, errors.New("stdin cannot be edited; give the input's directory or file")
	}
	sides, err := load.Each(request, load.Cluster.Read)
	if err != nil {
		return nil, err
	}
	side := sides[0].Value
	switch {
	case side.AsIs:
		return nil, errors.New("this is rendered output, which the next render would overwrite; give the input that it was rendered from")
	case side.Survey == nil:
		return nil, load.ErrNoHardware
	}
	return &Session{
		request: request, before: side, now: side, candidates: slices.Concat(scaffold.Choose(side.Hardware())...),
		files: &files{read: map[string]string{}, edited: map[string]string{}},
	}, nil
}

// render renders the input with the edits so far.
func (s *Session) render() (*load.Side, error) {
	options := s.request.Options
	options.Function, options.Review = schemas.ConfigKind, true
	result, err := options.Render(input.ReadFrom(s.files, s.request.Paths, options.Options))
	if err != nil {
		return nil, err
	}
	return load.NewSide(result, nil)
}

// errUnsure begins the error for changes that the user must make by hand.
var errUnsure = errors.New("nothing was changed")

// apply makes changes, and surveys the result.
func (s *Session) apply(changes ...change) (err error) {
	if len(s.files.read) == 0 {
		// A render shows which files the input has.
		if _, err := s.render(); err != nil {
			return err
		}
	}
	var todo []string
	for _, c := range changes {
		todo = append(todo, c.String())
	}
	for _, c := range changes {
		if why := s.find(c); why != "" {
			return fmt.Errorf("%w, since %s; make this edit by hand: %s", errUnsure, why, strings.Join(todo, ", and "))
		}
	}
	s.now, err = s.now.On(s.before.Hardware())
	return err
}

// mostTries bounds the renders that are spent on one change.
const mostTries = 100

// find makes a change at the first place where it has its effect and no other. If there is none, it says why.
func (s *Session) find(c change) (why string) {
	want := factsOf(s.now).with(c)
	why = "no one place in the input sets that value alone"
	places := s.places(c)
	for _, p := range places[:min(len(places), mostTries)] {
		text, earlier := s.files.text(p.path), maps.Clone(s.files.edited)
		for _, edited := range splices(text, p.spot, c) {
			s.files.edited[p.path] = edited
			if side, err := s.render(); err != nil || !maps.Equal(factsOf(side), want) {
				continue
			} else if s.owns(p.path) {
				s.now = side
				return ""
			}
			why = "the value is set in " + s.name(p.path) + ", which lies outside the input and which other clusters may share"
		}
		s.files.edited = earlier
	}
	for _, path := range slices.Sorted(maps.Keys(s.files.read)) {
		if !utf8.ValidString(s.files.read[path]) {
			return s.name(path) + " is not saved as UTF-8"
		}
	}
	return why
}

type place struct {
	path string
	spot
}

// places returns where a change might be made, first in the document in which its object was written.
func (s *Session) places(c change) []place {
	var near, far []place
	var home finding.Place
	for _, r := range s.now.State.Resources {
		if r.Kind+"/"+r.Meta.Name == c.object {
			home = s.now.State.Report.Locate(r.Source, "")
		}
	}
	for _, path := range slices.Sorted(maps.Keys(s.files.read)) {
		text := s.files.text(path)
		start, end := 0, 0
		if path == s.files.Real(home.File) {
			lines := strings.SplitAfter(text, "\n")
			start = len(strings.Join(lines[:min(max(home.Line-1, 0), len(lines))], ""))
			end = start + strings.Index(text[start:]+"\n---", "\n---")
		}
		for _, at := range spots(text, c) {
			if start <= at.start && at.start < end {
				near = append(near, place{path, at})
			} else {
				far = append(far, place{path, at})
			}
		}
	}
	return append(near, far...)
}

// owns reports whether a file is in the input that was named, and not in a base or behind a link that leaves it.
func (s *Session) owns(file string) bool {
	return slices.ContainsFunc(s.request.Paths, func(path string) bool {
		if input.IsKustomization(path) {
			path = filepath.Dir(path)
		}
		return input.Within(s.files.Real(path), file)
	})
}

// name returns a file's path from the working directory.
func (s *Session) name(file string) string {
	if name, err := filepath.Rel(s.files.Real("."), file); err == nil {
		return name
	}
	return file
}

func (s *Session) note(format string, values ...any) {
	s.notes = append(s.notes, fmt.Sprintf(format, values...))
}
