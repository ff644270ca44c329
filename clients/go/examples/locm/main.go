// Locm plays Legends of Code and Magic with the game's typed messages.
package main

import (
	"math"
	"slices"

	"google.golang.org/protobuf/proto"

	deckfold "deckfold.example/client"
	"deckfold.example/client/examples/internal/runner"
	locm "deckfold.example/client/gen/deckfold/games/locm/v1"
	pb "deckfold.example/client/gen/deckfold/v1"
)

func main() {
	runner.Main(deckfold.Config{Name: "go-locm", Typed: true}, choose, "locm", false)
}

// choose sends the offered command that scores best.
func choose(update *pb.Update) (deckfold.Move, error) {
	var view locm.View
	if err := update.View.GetTyped().UnmarshalTo(&view); err != nil {
		return deckfold.Move{}, err
	}
	var best proto.Message
	bestScore := int32(math.MinInt32)
	for _, option := range update.Prompt.Options {
		command, err := option.Command.GetTyped().UnmarshalNew()
		if err != nil {
			return deckfold.Move{}, err
		}
		if points := score(command, &view, view.Players[update.GetSeat()]); points > bestScore {
			best, bestScore = command, points
		}
	}
	return deckfold.Typed(best), nil
}

// score drafts cheap, strong creatures, plays its dearest cards first, and then goes for the face.
func score(command proto.Message, view *locm.View, me *locm.PlayerView) int32 {
	switch command := command.(type) {
	case *locm.PickCard:
		card := view.Triple[command.GetPosition()]
		if card.GetKind() != "creature" {
			return -100
		}
		return 2*card.GetAttack() + card.GetDefense() - 3*card.GetCost()
	case *locm.Summon:
		return 10 + inHand(me, command.GetCard()).GetCost()
	case *locm.UseItem:
		return 3
	case *locm.Attack:
		if command.Target == nil {
			return 2
		}
		return 1
	}
	return 0 // EndTurn
}

func inHand(me *locm.PlayerView, id int32) *locm.Card {
	return me.Hand[slices.IndexFunc(me.Hand, func(held *locm.Instance) bool { return held.GetId() == id })].Card
}
