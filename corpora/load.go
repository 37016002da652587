package corpora

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/thicket/thicket/corpora/internal/bias"
	"github.com/thicket/thicket/corpora/internal/consult"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
)

// The files of a task's folder.
const (
	biasFile       = "bias.pl"
	backgroundFile = "bk.pl"
	examplesFile   = "exs.pl"
)

// Read reads a task from disk: a folder as for [Load], or an Aleph task, named by
// its one file, by any of its .b, .f and .n files, or by their stem.
func Read(name string, options Options) (*Task, error) {
	disk, slashed := consult.Disk{}, filepath.ToSlash(name)
	if info, err := os.Stat(name); err != nil || !info.IsDir() {
		return loadAleph(slashed, options)
	}
	if !consult.Exists(disk, path.Join(slashed, biasFile)) {
		if file, ok := onlyAlephFile(slashed); ok {
			return loadAleph(file, options)
		}
	}
	task, err := Load(disk, slashed, options)
	if err == nil {
		task.Name = name
	}
	return task, err
}

// Load reads a folder that holds bias.pl, exs.pl and, if there is a background,
// bk.pl. Options.ExampleFile is read from disk.
func Load(fsys fs.FS, dir string, options Options) (*Task, error) {
	f := folder{task: &Task{Name: dir}, fsys: fsys, dir: dir, options: options, background: consult.NewLoader(fsys, parser.Prolog)}
	for _, step := range []func() error{f.readBias, f.readBackground, f.readExamples, f.buildFramework, f.task.checkExamples} {
		if err := step(); err != nil {
			return nil, f.explain(err)
		}
	}
	f.task.Warnings = append(f.bias.Warnings(), f.background.Warnings...)
	return f.task, nil
}

// folder is a task that is being read from its files.
type folder struct {
	task       *Task
	fsys       fs.FS
	dir        string
	options    Options
	bias       *bias.File
	background *consult.Loader
	// callable holds the body predicates, once addBackground has needed them.
	callable map[herbrand.Symbol]bool
}

func (f *folder) readBias() error {
	name := path.Join(f.dir, biasFile)
	if !consult.Exists(f.fsys, name) {
		return herbrand.Position{File: f.dir}.Errorf("the folder has no %s; a task holds %[1]s, %s and optionally %s", biasFile, examplesFile, backgroundFile)
	}
	text, err := consult.Text(f.fsys, name)
	if err != nil {
		return err
	}
	f.task.Definition = []string{text}
	f.bias, err = bias.Read(name, text)
	return err
}

func (f *folder) readBackground() error {
	name := path.Join(f.dir, backgroundFile)
	if !consult.Exists(f.fsys, name) {
		return nil
	}
	if err := f.background.Load(name); err != nil {
		return err
	}
	if f.fsys == fs.FS(consult.Disk{}) {
		f.task.BackgroundFile = filepath.FromSlash(name)
	}
	f.task.Definition = append(f.task.Definition, f.background.Texts...)
	f.task.operators = f.background.Syntax().Operators()
	return nil
}

func (f *folder) readExamples() error {
	fsys, name := f.fsys, path.Join(f.dir, examplesFile)
	if f.options.ExampleFile != "" {
		fsys, name = consult.Disk{}, f.options.ExampleFile
	} else if f.options.Streamed && !consult.Exists(fsys, name) {
		return nil
	}
	file := exampleFile{syntax: f.background.Syntax(), other: f.addBackground}
	if err := file.read(fsys, name); err != nil {
		return err
	}
	f.task.Examples, f.task.Queries = file.examples, file.queries
	return f.task.requireExamples(name, f.options)
}

// addBackground takes a clause about a body predicate from the example file,
// which Popper consults together with the background.
func (f *folder) addBackground(s parser.Sentence) (err error) {
	if f.callable == nil {
		if f.callable, err = f.bias.BodyPredicates(); err != nil {
			return err
		}
	}
	clause, err := s.Clause()
	if err != nil || !f.callable[clause.Head.Symbol()] {
		return notAnExample(s)
	}
	f.background.Clauses = append(f.background.Clauses, clause)
	f.task.Definition, f.task.BackgroundFile = append(f.task.Definition, clause.String()), ""
	return nil
}

// explain adds the misspelt declarations that may be behind an error.
func (f *folder) explain(err error) error {
	if f.bias == nil {
		return err
	}
	return f.bias.Explain(err)
}
