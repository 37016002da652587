package corpora

import (
	"errors"

	"github.com/thicket/thicket/corpora/internal/consult"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/classes"
	"github.com/thicket/thicket/herbrand/eval"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/coinit"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/dnf"
	"github.com/thicket/thicket/thickness/efs"
	"github.com/thicket/thicket/thickness/linear"
	"github.com/thicket/thicket/thickness/moded"
	"github.com/thicket/thicket/thickness/pattern"
	"github.com/thicket/thicket/thickness/popper"
)

// buildFramework calls the constructor of the class that the bias declares.
func (f *folder) buildFramework() (err error) {
	switch f.bias.Class {
	case "popper":
		err = f.popperClass()
	case "patterns", "efs", "coinit", "monotone_dnf":
		f.task.Framework, err = f.classWithoutBackground()
	default:
		err = f.clauseClass()
	}
	if err == nil && f.task.frame != nil {
		f.task.Framework, err = f.task.frame(f.task.Background)
	}
	if err != nil {
		return positioned(err, f.bias.Position)
	}
	return f.options.refuseUnused(f.task.Framework.Class().Name)
}

// positioned gives a place to an error that has none.
func positioned(err error, at herbrand.Position) error {
	if placed, call := new(herbrand.Error), new(eval.CallError); errors.As(err, &placed) || errors.As(err, &call) {
		return err
	}
	return &herbrand.Error{Position: at, Err: err}
}

func (f *folder) popperClass() error {
	b := popper.Bias{MaxClauses: f.options.MaxClauses, MaxBody: f.options.MaxBody, MaxVars: f.options.MaxVars}
	if err := f.bias.Popper(&b, f.task.objects); err != nil {
		return err
	}
	if len(b.Body) == 0 {
		return f.bias.Position.Errorf("there is no body_pred for clauses to be made of; declare some, or another class, as in class(linear)")
	}
	if f.options.Order == thickness.BySize && !b.Recursion && !b.Invention {
		b.MaxClauses = f.options.MaxClauses
	}
	b.Background = f.background.Background()
	return f.task.framePopper(b, f.background)
}

func (t *Task) framePopper(b popper.Bias, loader *consult.Loader) error {
	if err := warnOfUndefined(&b, loader); err != nil {
		return err
	}
	undefineTarget(&b, loader)
	t.Background = b.Background
	t.frame = func(background []herbrand.Clause) (thickness.Framework, error) {
		own := b
		own.Background = background
		return popper.New(own)
	}
	return nil
}

func (f *folder) clauseClass() error {
	o := f.options
	b := definite.Bias{MaxClauses: o.MaxClauses, MaxBody: o.MaxBody, MaxDepth: o.MaxDepth, MaxBuild: o.MaxBuild}
	if err := f.bias.Definite(&b, f.background, f.task.objects); err != nil {
		return err
	}
	if err := refuseUndefined(b.Body, f.background); err != nil {
		return err
	}
	construct := linear.New
	if class, _ := classes.Named(b.Class); class.IsModed() {
		construct = moded.New
	}
	f.task.Background = b.Background
	f.task.frame = func(background []herbrand.Clause) (thickness.Framework, error) {
		own := b
		own.Background = background
		return construct(own)
	}
	return nil
}

func (f *folder) classWithoutBackground() (thickness.Framework, error) {
	if clauses := f.background.Clauses; clauses != nil {
		return nil, clauses[0].Position.Errorf("the class %s takes no background", f.bias.Class)
	}
	m, err := f.bias.Limit("max_clauses", f.options.MaxClauses)
	switch {
	case err != nil:
		return nil, err
	case f.bias.Class == "coinit":
		return coinit.New(m)
	case f.bias.Class == "monotone_dnf":
		return dnf.New(m)
	}
	alphabet, err := f.alphabet()
	switch {
	case err != nil:
		return nil, err
	case f.bias.Class == "patterns":
		return pattern.New(alphabet, m)
	}
	b := efs.Bias{Alphabet: alphabet, MaxClauses: m}
	if b.MaxBody, err = f.bias.Limit("max_body", f.options.MaxBody); err != nil {
		return nil, err
	}
	heads, err := f.bias.Heads(f.task.objects)
	if err != nil {
		return nil, err
	}
	for _, head := range heads {
		b.Heads = append(b.Heads, head.Symbol)
	}
	return efs.New(b)
}

// alphabet returns the declared letters, or else those of the examples.
func (f *folder) alphabet() (string, error) {
	if letters, err := f.bias.Alphabet(); letters != "" || err != nil {
		return letters, err
	}
	var objects []thickness.Object
	for object := range f.task.objects {
		objects = append(objects, object)
	}
	return pattern.AlphabetOf(objects...), nil
}

// refuseUnused reports a limit that is set but would have no effect on the class.
func (o Options) refuseUnused(class string) error {
	finite := class == "popper" || class == "aleph"
	flat := class == "patterns" || class == "coinit" || class == "monotone_dnf"
	overTerms := !finite && !flat && class != "efs"
	name := ""
	switch {
	case o.MaxBody.IsSet() && flat:
		name = "max_body"
	case o.MaxVars.IsSet() && !finite:
		name = "max_vars"
	case o.MaxDepth.IsSet() && !overTerms && class != "aleph":
		name = "max_depth"
	case o.MaxBuild.IsSet() && !overTerms:
		name = "max_build"
	default:
		return nil
	}
	return herbrand.Position{}.Errorf("the limit %s has no meaning in the class %s", name, class)
}
