package predictor_test

import (
	"context"
	"fmt"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/predictor"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/coinit"
	"github.com/thicket/thicket/thickness/definite"
)

// The learner changes its mind only at a mistake, and its counter falls then.
func ExampleToLearner() {
	ctx := context.Background()
	class, _ := coinit.New(definite.AtMost(1))
	learner, _ := predictor.ToLearner(func() (predictor.Online, error) {
		return predictor.New(class, predictor.Options{})
	})
	first := learner.Conjecture()
	for _, n := range []int64{9, 7, 2, 5} {
		changed, _ := learner.Learn(ctx, thickness.Example{Object: herbrand.Int(n), Label: n >= 5})
		fmt.Println(n, changed, learner.Counter())
	}
	then, _ := first.Contains(ctx, herbrand.Int(9))
	now, _ := predictor.FromLearner(learner).Predict(ctx, herbrand.Int(9))
	fmt.Println(then, now)
	// Output:
	// 9 true 9
	// 7 false 9
	// 2 true 4
	// 5 false 4
	// false true
}

// With the numbers up to n, an adversary forces n+1 mistakes on COINIT.
func ExampleAdversary() {
	ctx := context.Background()
	class, _ := coinit.New(definite.AtMost(1))
	p, _ := predictor.New(class, predictor.Options{})
	numbers := []thickness.Object{herbrand.Int(0), herbrand.Int(1), herbrand.Int(2), herbrand.Int(3)}
	adversary := predictor.NewAdversary(class, numbers, thickness.Options{})
	for {
		example, ok, _ := adversary.Next(ctx, p)
		if !ok {
			break
		}
		trial, _ := p.Observe(ctx, example)
		fmt.Println(example, trial.Mistake(), trial.Counter)
	}
	// Output:
	// pos(3) true 3
	// neg(0) true 2
	// neg(1) true 1
	// neg(2) true 0
}
