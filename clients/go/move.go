package deckfold

import (
	"encoding/hex"
	"errors"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	pb "deckfold.example/client/gen/deckfold/v1"
)

// Move is something that a seat can send. Make one with [Answer], [Typed], [JSON] or [Concede].
type Move struct {
	action  *pb.Command // Only its Action is set.
	content []any       // What a signature covers of the action.
	err     error
}

// Answer chooses one of a prompt's options, with values for its picks. It suits any game.
func Answer(option *pb.Option, picks ...*pb.Picked) Move {
	content := []any{"answer", option.GetOptionId()}
	for _, pick := range picks {
		for _, value := range pick.GetValues() {
			content = append(content, pick.Field, value)
		}
	}
	answer := &pb.Answer{OptionId: option.GetOptionId(), Picks: picks}
	return Move{action: &pb.Command{Action: &pb.Command_Answer{Answer: answer}}, content: content}
}

// Typed is a command as one of the game's messages, such as &locmv1.EndTurn{}.
func Typed(command proto.Message) Move {
	typed, err := anypb.New(command)
	if err != nil {
		return Move{err: err}
	}
	payload := &pb.Payload{Form: &pb.Payload_Typed{Typed: typed}}
	return gameMove(payload, "typed", typed.TypeUrl, hex.EncodeToString(typed.Value))
}

// JSON is a command in the game's own words, such as {"type": "end_turn"}.
func JSON(command string) Move {
	return gameMove(&pb.Payload{Form: &pb.Payload_Json{Json: command}}, "json", command)
}

// Concede gives the match up.
func Concede() Move {
	action := &pb.Command_Concede{Concede: &pb.Concede{}}
	return Move{action: &pb.Command{Action: action}, content: []any{"concede"}}
}

func gameMove(payload *pb.Payload, content ...any) Move {
	return Move{action: &pb.Command{Action: &pb.Command_Move{Move: payload}}, content: content}
}

func reveal(entropy string) Move {
	action := &pb.Command_Reveal{Reveal: &pb.Reveal{Entropy: entropy}}
	return Move{action: &pb.Command{Action: action}, content: []any{"reveal", entropy}}
}

func (m Move) check() error {
	if m.err != nil {
		return m.err
	}
	if m.action == nil {
		return errors.New("the move is empty: make one with Answer, Typed, JSON or Concede")
	}
	return nil
}
