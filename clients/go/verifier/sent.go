package verifier

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// spelled gives the `sent` that means this reveal, concession or ruling.
func (m message) spelled() []string {
	switch m.Type {
	case "reveal":
		return []string{m.Type, m.Entropy}
	case "concede":
		if m.Cause != "" {
			return []string{m.Type, m.Cause}
		}
	case "rule":
		return append([]string{m.Type, m.Action, seatText(m.Seat), fmt.Sprint(m.Millis)}, m.Results...)
	}
	return []string{m.Type}
}

// isAsSent compares a command with its `sent`, as far as can be done without the game.
func isAsSent(command message, sent []string) bool {
	switch command.Type {
	case "join":
		return len(sent) == 4 && sent[0] == "join" && sent[1] == command.EntropyHash && isDeckSent(command.Deck, sent[3])
	case "rule":
		if len(sent) > 3 && sent[3] == "" {
			sent = slices.Replace(slices.Clone(sent), 3, 4, "0")
		}
	case "", "answer":
		return len(sent) > 0 && slices.Contains([]string{"answer", "json", "typed"}, sent[0])
	}
	return slices.Equal(sent, command.spelled())
}

func isDeckSent(stored deck, deckJSON string) bool {
	if deckJSON == "" {
		return true // a ready-made deck, which only the game knows
	}
	// This text is the player's, and of its repeated members the last counts.
	var value any
	var sent deck
	reader := json.NewDecoder(strings.NewReader(deckJSON))
	reader.UseNumber()
	return json.Valid([]byte(deckJSON)) && !hasLoneSurrogate(deckJSON) && reader.Decode(&value) == nil &&
		decode(value, &sent) == nil && sent.isWellFormed() && slices.Equal(sent.canonical().Cards, stored.Cards)
}
