module deckfold.example/verifier

go 1.22
