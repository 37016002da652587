package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thicket/thicket/internal/verify"
)

func newVerifyCommand(s *session) *cobra.Command {
	var settings verify.Settings
	var list bool
	command := &cobra.Command{
		Use:   "verify [CLAIM...]",
		Short: "Check the papers' theorems against brute force, on finite cases",
		Long: `Check each claim, or those named, on seeded random and exhaustive small cases.
The two sides of a claim are computed independently. These are checks, not proofs:
each line says how many cases it covered. A failure prints a counterexample.`,
		Example: "  thicket verify\n  thicket verify lemma-1 theorem-6 --seed 7 --depth 3",
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return claimNames(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(command *cobra.Command, args []string) error {
			claims, err := chosenClaims(args)
			switch {
			case err != nil:
				return err
			case settings.Depth < 1 || settings.Depth > verify.MaxDepth:
				return usageErrorf("--depth takes a number from 1 to %d, not %d", verify.MaxDepth, settings.Depth)
			case list:
				return s.listClaims(claims)
			}
			return s.checkClaims(command.Context(), claims, settings)
		},
	}
	command.Flags().Uint64Var(&settings.Seed, "seed", 1, "draw the random cases from `SEED`")
	command.Flags().IntVar(&settings.Depth, "depth", 1, "check `N` times as many cases, and above 1 larger classes too")
	command.Flags().BoolVar(&list, "list", false, "name the claims without checking them")
	return command
}

func claimNames() (names []string) {
	for _, claim := range verify.Claims() {
		names = append(names, claim.Name)
	}
	return names
}

func chosenClaims(names []string) ([]verify.Claim, error) {
	all := verify.Claims()
	if len(names) == 0 {
		return all, nil
	}
	var chosen []verify.Claim
	for _, name := range names {
		i := slices.Index(claimNames(), name)
		if i < 0 {
			return nil, usageErrorf("there is no claim %q; the claims are %s", name, strings.Join(claimNames(), ", "))
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}

func (s *session) listClaims(claims []verify.Claim) error {
	for _, claim := range claims {
		if !s.json {
			s.printf("%-21s %s\n", claim.Name, claim.Statement)
		} else if err := s.emit(map[string]string{"claim": claim.Name, "statement": claim.Statement}); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) checkClaims(ctx context.Context, claims []verify.Claim, settings verify.Settings) error {
	failed := 0
	for _, claim := range claims {
		s.progress.setf("checking %s", claim.Name)
		result, err := claim.Check(ctx, settings)
		if err != nil {
			return fmt.Errorf("%s is unfinished after %s: %w", claim.Name, plural(result.Cases, "case"), err)
		}
		if result.Counterexample != "" {
			failed++
		}
		if err := s.printCheck(claim, result); err != nil {
			return err
		}
		if err := s.out.Flush(); err != nil {
			return err
		}
	}
	if failed > 0 {
		return fmt.Errorf("%s failed with --seed %d --depth %d", plural(failed, "claim"), settings.Seed, settings.Depth)
	}
	if !s.json {
		s.printf("\nNo counterexample. These are checks on finite cases, not proofs.\n")
	}
	return nil
}

func (s *session) printCheck(claim verify.Claim, result verify.Result) error {
	ok := result.Counterexample == ""
	if s.json {
		return s.emit(struct {
			Claim          string `json:"claim"`
			OK             bool   `json:"ok"`
			Cases          int    `json:"cases"`
			Counterexample string `json:"counterexample,omitempty"`
		}{claim.Name, ok, result.Cases, result.Counterexample})
	}
	outcome := "ok"
	if !ok {
		outcome = "FAIL"
	}
	s.printf("%-4s  %-21s %7d cases  %s\n", outcome, claim.Name, result.Cases, claim.Statement)
	if !ok {
		s.printf("      counterexample: %s\n", result.Counterexample)
	}
	return nil
}
