// Package deckfold plays and reads matches on a Deckfold server.
//
// A [Client] pins the server's key, registers, and retries and reconnects by itself. A [Seat]
// signs its commands, reveals its entropy, and checks and keeps what the server signed. Both are
// safe for concurrent use.
//
// Requests and replies are the messages of [deckfold.example/client/gen/deckfold/v1].
package deckfold

//go:generate buf generate
