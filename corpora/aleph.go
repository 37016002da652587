package corpora

import (
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/thicket/thicket/corpora/internal/aleph"
	"github.com/thicket/thicket/corpora/internal/consult"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness/popper"
)

// alephStem returns the name without .b, .f or .n, if it ends so.
func alephStem(name string) (string, bool) {
	extension := path.Ext(name)
	if extension != ".b" && extension != ".f" && extension != ".n" {
		return name, false
	}
	return strings.TrimSuffix(name, extension), true
}

// onlyAlephFile returns the .b file of a folder that has exactly one.
func onlyAlephFile(dir string) (string, bool) {
	names, err := fs.Glob(os.DirFS(dir), "*.b")
	if err != nil || len(names) != 1 {
		return "", false
	}
	return path.Join(dir, names[0]), true
}

func loadAleph(name string, options Options) (*Task, error) {
	stem, inParts := alephStem(name)
	main := name
	if inParts = inParts || !consult.Exists(consult.Disk{}, name) && consult.Exists(consult.Disk{}, stem+".b"); inParts {
		main = stem + ".b"
	}
	if base := path.Base(name); base == biasFile || base == examplesFile || base == backgroundFile {
		if dir := path.Dir(name); consult.Exists(consult.Disk{}, path.Join(dir, biasFile)) {
			return nil, herbrand.Position{File: name}.Errorf("this is one file of a task; give its folder, %s", dir)
		}
	}
	examples := exampleFile{other: notAnExample}
	file, err := aleph.Read(main, func(s parser.Sentence, label bool) error {
		example, err := newExample(s, s.Term, label)
		examples.examples = append(examples.examples, example)
		return err
	})
	if err != nil {
		return nil, err
	}
	examples.syntax = file.Syntax()
	if options.ExampleFile != "" {
		examples.examples, main = nil, options.ExampleFile
		err = examples.readAny(options.ExampleFile)
	} else if inParts {
		main, err = stem+".f", examples.readPair(stem)
	}
	if err != nil {
		return nil, err
	}
	task := &Task{Name: name, Examples: examples.examples, Queries: examples.queries, Definition: file.Texts, operators: file.Syntax().Operators()}
	if err := task.frameAleph(file, main, options); err != nil {
		return nil, err
	}
	return task, nil
}

func (t *Task) frameAleph(file *aleph.File, source string, options Options) error {
	b := popper.Bias{MaxClauses: options.MaxClauses, MaxBody: options.MaxBody, MaxVars: options.MaxVars, MaxDepth: options.MaxDepth}
	err := file.Bias(&b)
	if err != nil {
		return err
	}
	if err = t.requireExamples(source, options); err != nil {
		return err
	}
	if err = t.framePopper(b, file.Loader); err != nil {
		return err
	}
	t.Warnings = file.Warnings
	if t.Framework, err = t.frame(t.Background); err != nil {
		return positioned(err, herbrand.Position{File: t.Name})
	}
	if err = options.refuseUnused(b.Dialect.String()); err != nil {
		return err
	}
	return t.checkExamples()
}

// readPair reads the positive and the negative examples. Either file may be missing.
func (e *exampleFile) readPair(stem string) error {
	for _, extension := range []string{".f", ".n"} {
		if consult.Exists(consult.Disk{}, stem+extension) {
			if err := e.readAtoms(stem+extension, extension == ".f"); err != nil {
				return err
			}
		}
	}
	return nil
}
