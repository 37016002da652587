package corpora

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/thicket/thicket/corpora/internal/spelling"
	"github.com/thicket/thicket/herbrand"
)

//go:embed embedded
var embedded embed.FS

// Corpus is an embedded task: a bias, a background, a target program, and an
// informant that labels seeded random objects by the target.
type Corpus struct {
	Name    string
	Summary string

	informant func(Corpus) (informant, error)
}

// The stream that a corpus presents unless it is asked for another.
const (
	DefaultSeed   = 1
	DefaultLength = 300
)

// Embedded returns the embedded corpora.
func Embedded() []Corpus {
	return slices.Concat(linearCorpora(), modedCorpora(), frameworkCorpora())
}

// Find returns the embedded corpus with the given name.
func Find(name string) (Corpus, bool) {
	for _, c := range Embedded() {
		if c.Name == name {
			return c, true
		}
	}
	return Corpus{}, false
}

// Resolve returns the corpus that a task's name stands for. A file or folder on
// disk wins over an embedded name.
func Resolve(name string) (Corpus, bool) {
	if _, err := os.Stat(name); !errors.Is(err, fs.ErrNotExist) {
		return Corpus{}, false
	}
	return Find(name)
}

// Open reads the task with the given name: a folder in Popper's layout, an Aleph
// file, or failing those an embedded corpus.
func Open(name string, options Options) (*Task, error) {
	if c, ok := Resolve(name); ok {
		return c.Task(DefaultSeed, options)
	}
	task, err := Read(name, options)
	if _, missing := os.Stat(name); err != nil && missing != nil {
		var names []string
		for _, c := range Embedded() {
			names = append(names, c.Name)
		}
		return nil, fmt.Errorf("%w%s", err, spelling.Hint(name, names...))
	}
	return task, err
}

// Task returns the corpus as a task whose examples come from the given seed. The
// task holds nothing of the target.
func (c Corpus) Task(seed uint64, options Options) (*Task, error) {
	own := options.ExampleFile == "" && !options.Streamed
	options.Streamed = options.ExampleFile == ""
	task, err := Load(embedded, c.path(""), options)
	if err != nil {
		return nil, err
	}
	// The name defines a corpus, so that saved runs outlive changes to its files.
	task.Name, task.BackgroundFile, task.Definition = c.Name, "", []string{c.Name}
	if !own {
		return task, nil
	}
	task.Examples, err = c.Examples(context.Background(), seed, DefaultLength)
	return task, err
}

// Examples returns n distinct labelled objects in random order. Half are positive,
// except in anbn, and the rest are near misses: positives with a small change.
func (c Corpus) Examples(ctx context.Context, seed uint64, n int) ([]Example, error) {
	source, err := c.informant(c)
	if err != nil {
		return nil, err
	}
	drawn, err := source.examples(ctx, seed, n)
	examples, file := make([]Example, len(drawn)), path.Join(c.Name, "exs.pl")
	for i, example := range drawn {
		// The position is the one that the example has in an exported copy.
		examples[i] = Example{example, herbrand.Position{File: file, Line: i + 1, Column: 1}}
	}
	return examples, err
}

// Target returns the text of the program that labels the examples.
func (c Corpus) Target() string { return c.text("target.pl") }

// Export writes the corpus into a folder in Popper's layout, with target.pl beside
// it. It overwrites nothing.
func (c Corpus) Export(ctx context.Context, dir string, seed uint64, n int) error {
	examples, err := c.Examples(ctx, seed, n)
	if err != nil {
		return err
	}
	var lines strings.Builder
	for _, example := range examples {
		fmt.Fprintf(&lines, "%v.\n", example.Example)
	}
	files := [][2]string{{"bias.pl", c.text("bias.pl")}, {"bk.pl", c.text("bk.pl")}, {"target.pl", c.Target()}, {"exs.pl", lines.String()}}
	for _, file := range files {
		if _, err := os.Lstat(filepath.Join(dir, file[0])); err == nil {
			return fmt.Errorf("%s exists already; choose another folder", filepath.Join(dir, file[0]))
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for _, file := range files {
		if file[1] == "" {
			continue
		}
		if err := os.WriteFile(filepath.Join(dir, file[0]), []byte(file[1]), 0o666); err != nil {
			return err
		}
	}
	return nil
}

func (c Corpus) path(file string) string { return path.Join("embedded", c.Name, file) }

// text returns one of the corpus's files, or "" if it has no such file.
func (c Corpus) text(file string) string {
	data, _ := embedded.ReadFile(c.path(file))
	return string(data)
}
