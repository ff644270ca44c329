// Any-game plays any game from its prompts alone, with none of the game's types.
package main

import (
	deckfold "deckfold.example/client"
	"deckfold.example/client/examples/internal/runner"
)

func main() {
	// RandomAnswer, in the client's random.go, shows how to satisfy every kind of pick.
	runner.Main(deckfold.Config{Name: "go-any-game"}, deckfold.RandomAnswer, "locm", true)
}
