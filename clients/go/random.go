package deckfold

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	pb "deckfold.example/client/gen/deckfold/v1"
)

// RandomAnswer is a [Bot] for any game: a random option, with random values that its picks allow.
func RandomAnswer(update *pb.Update) (Move, error) {
	options := update.GetPrompt().GetOptions()
	if len(options) == 0 {
		return Move{}, errors.New("the update has no prompt to answer")
	}
	option := options[rand.N(len(options))]
	picks, err := randomPicks(option.Picks, rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())))
	return Answer(option, picks...), err
}

func randomPicks(picks []*pb.Pick, random *rand.Rand) ([]*pb.Picked, error) {
	// A size with no answer can hold millions of dead ends, so each size is first tried briefly.
	for effort := 64; ; effort *= 4 {
		s := search{random: random, effort: effort}
		if s.fill(picks) {
			return s.picked, nil
		}
		if !s.cutShort {
			return nil, errors.New("no answer satisfies the option's picks")
		}
	}
}

// A search backtracks, since values for one pick may leave none for a later one.
type search struct {
	random   *rand.Rand
	effort   int // How many selections to try for each size of each pick.
	cutShort bool
	picked   []*pb.Picked
}

func (s *search) fill(picks []*pb.Pick) bool {
	if len(picks) == 0 {
		return true
	}
	pick, earlier := picks[0], s.picked
	goOn := func(values ...string) bool {
		s.picked = append(slices.Clip(earlier), &pb.Picked{Field: pick.Field, Values: values})
		return s.fill(picks[1:])
	}
	if span := pick.Number; span != nil {
		low, high := int64(span.Low), int64(span.High)
		return low <= high && goOn(fmt.Sprint(low+s.random.Int64N(high-low+1)))
	}
	pile := s.pile(pick)
	for _, size := range s.random.Perm(min(int(pick.Max), len(pile)) + 1) {
		left := s.effort
		var grow func(chosen, rest []*pb.Choice) bool
		grow = func(chosen, rest []*pb.Choice) bool {
			if left--; left < 0 {
				s.cutShort = true
				return false
			}
			missing := size - len(chosen)
			if pick.Pay > 0 && weight(chosen)+weight(lightestFirst(rest)[len(rest)-missing:]) < int(pick.Pay) {
				return false
			}
			if missing == 0 {
				return goOn(valuesOf(lightestFirst(chosen))...)
			}
			for i := 0; i <= len(rest)-missing && left >= 0; i++ {
				if more := append(slices.Clip(chosen), rest[i]); allowed(pick, more) && grow(more, rest[i+1:]) {
					return true
				}
			}
			return false
		}
		if size >= int(pick.Min) && grow(nil, pile) {
			return true
		}
	}
	return false
}

// pile has each copy of each choice that an earlier pick has not taken, in random order.
func (s *search) pile(pick *pb.Pick) []*pb.Choice {
	var taken []string
	for _, earlier := range s.picked {
		if earlier.Field == pick.DisjointFrom {
			taken = earlier.Values
		}
	}
	var pile []*pb.Choice
	for _, choice := range pick.Choices {
		if !slices.Contains(taken, choice.Value) {
			pile = append(pile, slices.Repeat([]*pb.Choice{choice}, int(min(choice.Copies, pick.Max)))...)
		}
	}
	s.random.Shuffle(len(pile), func(i, j int) { pile[i], pile[j] = pile[j], pile[i] })
	return pile
}

// allowed is false for a selection that no further choice can mend.
func allowed(pick *pb.Pick, chosen []*pb.Choice) bool {
	for _, limit := range pick.Caps {
		var count uint32
		for _, choice := range chosen {
			if slices.Contains(choice.Groups, limit.Group) {
				count++
			}
		}
		if count > limit.Max {
			return false
		}
	}
	// A payment must need its last value, and the heaviest is the best one to leave for last.
	return pick.Pay == 0 || weight(lightestFirst(chosen)[:len(chosen)-1]) < int(pick.Pay)
}

func lightestFirst(choices []*pb.Choice) []*pb.Choice {
	return slices.SortedStableFunc(slices.Values(choices), func(a, b *pb.Choice) int {
		return cmp.Compare(a.Weight, b.Weight)
	})
}

func weight(choices []*pb.Choice) (sum int) {
	for _, choice := range choices {
		sum += int(choice.Weight)
	}
	return sum
}

func valuesOf(choices []*pb.Choice) (values []string) {
	for _, choice := range choices {
		values = append(values, choice.Value)
	}
	return values
}
