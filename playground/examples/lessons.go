package examples

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"pyxlens/playground/release"
	"pyxlens/playground/report"
)

//go:embed tour
var tour embed.FS

// A Lesson is one directory of tour/, named NN-name: lesson.md, the sources it
// starts with, and in solution/ the files that the solution changes.
type Lesson struct {
	Example
	Predict Prediction
	// Goals all hold once the task is done.
	Goals []Check
	// Claims back what the prose says of the starting source. Only tests use them.
	Claims   []Check
	Solution []report.File
	// The prose is Markdown.
	Intro, Why, Task, Hint string
}

// A Check is one thing that must be true of a lesson's source.
type Check struct {
	Text string `json:"text"`
	Call string `json:"call,omitempty"`
	// Release overrides the lesson's.
	Release string `json:"release,omitempty"`
	// Outcome is "returns REPR", "raises Exception" or "crashes". A claim may go
	// on with ": " and the start of the exception's message.
	Outcome string `json:"outcome,omitempty"`
	// Checker is what a type checker says of the call: "passes" or "refuses".
	Checker report.Tone `json:"checker,omitempty"`
	// SameStub asks that the stub be as it was at the start.
	SameStub bool `json:"sameStub,omitempty"`
}

// A Prediction is the question asked before any result shows.
type Prediction struct {
	Check
	Choices []string
	// Answer is the right choice, counted from 1.
	Answer int
}

// Lessons reads the tour, in order.
func Lessons() ([]Lesson, error) {
	dirs, err := tour.ReadDir("tour")
	if err != nil {
		return nil, err
	}
	lessons := make([]Lesson, len(dirs))
	for i, dir := range dirs {
		if lessons[i], err = readLesson(tour, "tour/"+dir.Name()); err != nil {
			return nil, fmt.Errorf("lesson %s: %w", dir.Name(), err)
		}
	}
	return lessons, nil
}

func readLesson(fsys fs.FS, dir string) (lesson Lesson, err error) {
	text, err := fs.ReadFile(fsys, dir+"/lesson.md")
	if err != nil {
		return lesson, err
	}
	settings, prose, found := strings.Cut(strings.TrimPrefix(string(text), "+++\n"), "\n+++\n")
	if !found {
		return lesson, errors.New("lesson.md must start with TOML between lines of +++")
	}
	if err := errors.Join(lesson.readSettings(settings), lesson.readProse(prose)); err != nil {
		return lesson, err
	}
	_, lesson.Name, _ = strings.Cut(path.Base(dir), "-")
	if lesson.Workspace.Files, err = readSources(fsys, dir); err != nil {
		return lesson, err
	}
	lesson.Solution, err = readSolution(fsys, dir+"/solution", lesson.Workspace.Files)
	return lesson, err
}

func (l *Lesson) readSettings(text string) error {
	settings := struct {
		Title, Summary, Main, Release string
		Predict                       Prediction
		Goal, Claim                   []Check
	}{Release: release.Newest.String()}
	meta, err := toml.Decode(text, &settings)
	switch {
	case err != nil:
		return err
	case len(meta.Undecoded()) > 0:
		return fmt.Errorf("unknown setting %s", meta.Undecoded()[0])
	case settings.Title == "" || settings.Summary == "" || len(settings.Goal) == 0:
		return errors.New("it needs a title, a summary and a goal")
	case settings.Predict.Answer < 1 || settings.Predict.Answer > len(settings.Predict.Choices):
		return errors.New("predict.answer must be the number of a choice, from 1")
	}
	l.Title, l.Summary, l.Calls = settings.Title, settings.Summary, []string{settings.Predict.Call}
	l.Workspace = report.Workspace{Main: settings.Main, Release: settings.Release}
	l.Predict, l.Goals, l.Claims = settings.Predict, settings.Goal, settings.Claim
	return nil
}

func (l *Lesson) readProse(text string) error {
	var hasWhy, hasTask, hasHint bool
	l.Intro, text, hasWhy = strings.Cut(text, "\n## Why\n")
	l.Why, text, hasTask = strings.Cut(text, "\n## Task\n")
	l.Task, l.Hint, hasHint = strings.Cut(text, "\n## Hint\n")
	if !hasWhy || !hasTask || !hasHint {
		return errors.New("it needs the sections Why, Task and Hint, in that order")
	}
	return nil
}

func readSources(fsys fs.FS, dir string) (files []report.File, err error) {
	names, err := fs.Glob(fsys, dir+"/*.p[xy][dix]")
	if err != nil || len(names) == 0 {
		return nil, errors.Join(err, fmt.Errorf("%s has no Cython source", dir))
	}
	for _, name := range names {
		text, err := fs.ReadFile(fsys, name)
		if err != nil {
			return nil, err
		}
		files = append(files, report.File{Name: path.Base(name), Text: string(text)})
	}
	return files, nil
}

// readSolution lays the files in dir over the starting ones.
func readSolution(fsys fs.FS, dir string, start []report.File) ([]report.File, error) {
	changed, err := readSources(fsys, dir)
	solution := slices.Clone(start)
	for _, file := range changed {
		at := slices.IndexFunc(start, func(f report.File) bool { return f.Name == file.Name })
		if at < 0 {
			return nil, fmt.Errorf("the solution changes %s, which the lesson does not have", file.Name)
		}
		solution[at] = file
	}
	return solution, err
}
