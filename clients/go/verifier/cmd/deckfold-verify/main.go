// Command deckfold-verify checks an exported Deckfold match, all but its rules.
package main

import (
	"os"

	"deckfold.example/verifier"
)

func main() {
	os.Exit(verifier.Run(os.Args[1:], os.Stdout, os.Stderr))
}
