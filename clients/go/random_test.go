package deckfold

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	pb "deckfold.example/client/gen/deckfold/v1"
)

func card(value string, weight uint32, groups ...string) *pb.Choice {
	return &pb.Choice{Value: value, Copies: 1, Weight: weight, Groups: groups}
}

func TestRandomPicksGiveOnlyWhatTheConstraintsAllow(t *testing.T) {
	a, b, c := card("a", 1, "red"), card("b", 2, "red"), card("c", 3)
	for name, test := range map[string]struct {
		picks []*pb.Pick
		want  string // Every answer, with a slash between picks.
	}{
		"number":   {[]*pb.Pick{{Number: &pb.Span{Low: -1, High: 1}}}, "-1 0 1"},
		"optional": {[]*pb.Pick{{Choices: []*pb.Choice{a, b}, Max: 1}}, " a b"},
		"copies":   {[]*pb.Pick{{Choices: []*pb.Choice{{Value: "x", Copies: 2}}, Min: 1, Max: 5}}, "x xx"},
		"caps": {[]*pb.Pick{
			{Choices: []*pb.Choice{a, b, c}, Min: 2, Max: 3, Caps: []*pb.Cap{{Group: "red", Max: 1}}},
		}, "ac bc"},
		"pay": {[]*pb.Pick{{Choices: []*pb.Choice{a, b, c}, Max: 3, Pay: 3}}, "ab ac bc c"},
		"disjoint": {[]*pb.Pick{
			{Field: "first", Choices: []*pb.Choice{a, b, c}, Min: 1, Max: 1},
			{Field: "then", Choices: []*pb.Choice{a, b, c}, Max: 3, Pay: 4, DisjointFrom: "first"},
		}, "a/bc b/ac"},
	} {
		random, seen := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
		for range 300 {
			var answer []string
			for _, picked := range must(randomPicks(test.picks, random)) {
				answer = append(answer, strings.Join(picked.Values, ""))
			}
			seen[strings.Join(answer, "/")] = true
		}
		if got := strings.Join(slices.Sorted(maps.Keys(seen)), " "); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestALargePickWithImpossibleSizesIsAnswered(t *testing.T) {
	pick := &pb.Pick{Min: 20, Max: 60, Caps: []*pb.Cap{{Group: "all", Max: 20}}}
	for i := range 80 {
		pick.Choices = append(pick.Choices, card(fmt.Sprint(i), 0, "all"))
	}
	if got := must(randomPicks([]*pb.Pick{pick}, rand.New(rand.NewPCG(1, 2))))[0].Values; len(got) != 20 {
		t.Errorf("picked %d", len(got))
	}
}

func TestPicksWithNoAnswerAreAnError(t *testing.T) {
	pick := &pb.Pick{Choices: []*pb.Choice{card("a", 1)}, Max: 1, Pay: 2}
	if picked, err := randomPicks([]*pb.Pick{pick}, rand.New(rand.NewPCG(1, 2))); err == nil {
		t.Errorf("picked %v", picked)
	}
}
