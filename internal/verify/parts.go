package verify

import (
	"context"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/classes"
	"github.com/thicket/thicket/predictor"
	"github.com/thicket/thicket/thickness"
)

// parts are the pieces of the library under check. The tests put broken ones in
// their place, to show that each check can fail.
type parts struct {
	framework   func(thickness.Framework) thickness.Framework
	predictor   func(thickness.Framework, predictor.Options) (predictor.Online, error)
	toLearner   func(start func() (predictor.Online, error)) (predictor.Learner, error)
	fromLearner func(predictor.Learner) predictor.Online
	classify    func(classes.Class, context.Context, []herbrand.Clause, herbrand.Modes) (classes.Witness, error)
}

func product() parts {
	return parts{
		framework: func(f thickness.Framework) thickness.Framework { return f },
		predictor: func(f thickness.Framework, options predictor.Options) (predictor.Online, error) {
			return predictor.New(f, options)
		},
		toLearner:   predictor.ToLearner,
		fromLearner: predictor.FromLearner,
		classify:    classes.Class.Check,
	}
}

// claims returns the claims of Jain and Sharma's paper.
func (p parts) claims() []Claim {
	return slices.Concat(thicknessClaims(p), predictorClaims(p), clauseClaims(p))
}
