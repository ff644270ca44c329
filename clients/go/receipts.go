package deckfold

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"sync"

	"google.golang.org/protobuf/proto"

	pb "deckfold.example/client/gen/deckfold/v1"
)

// The lines of a receipts file. They spell out zero values, which protobuf's JSON tags omit.
type (
	keptSeat struct {
		Kind      string `json:"kind"`
		Format    int    `json:"format"`
		MatchID   string `json:"match_id"`
		ServerKey string `json:"server_key"`
		Player    string `json:"player"`
		Key       string `json:"key"`
		Entropy   string `json:"entropy"`
	}
	keptLine struct {
		Kind        string           `json:"kind"`
		Receipt     *keptReceipt     `json:"receipt,omitempty"`
		Head        *keptHead        `json:"head,omitempty"`
		Update      []byte           `json:"update,omitempty"`
		Successions []keptSuccession `json:"successions,omitempty"`
	}
	keptHead struct {
		MatchID    string `json:"match_id"`
		Step       uint32 `json:"step"`
		Kind       string `json:"kind"`
		Ended      bool   `json:"ended"`
		At         int64  `json:"at"`
		Hash       string `json:"hash"`
		AnswerHash string `json:"answer_hash"`
		Key        string `json:"key"`
		Signature  string `json:"signature"`
	}
	keptReceipt struct {
		Head      *keptHead `json:"head"`
		Seat      *uint32   `json:"seat"`
		CommandID string    `json:"command_id"`
		Digest    string    `json:"digest"`
		Refusal   string    `json:"refusal"`
		Message   string    `json:"message"`
		Blind     string    `json:"blind"`
	}
	keptSuccession struct {
		Number       uint32 `json:"number"`
		At           int64  `json:"at"`
		OldKey       string `json:"old_key"`
		NewKey       string `json:"new_key"`
		OldSignature string `json:"old_signature"`
		NewSignature string `json:"new_signature"`
	}
)

func headToKeep(h *pb.Head) *keptHead {
	return &keptHead{h.MatchId, h.Step, h.Kind, h.Ended, h.At, h.Hash, h.AnswerHash, h.Key, h.Signature}
}

func (line keptLine) head() *keptHead {
	if line.Receipt != nil {
		return line.Receipt.Head
	}
	return line.Head
}

// A receiptsFile takes each of a seat's receipts and updates once.
type receiptsFile struct {
	path    string
	entropy string

	mu         sync.Mutex
	file       *os.File
	latestStep uint32
	keys       map[string]bool // Those of the server that the file accounts for.
	kept       map[string]bool // By kind and hash.
	hashes     map[uint32]string
}

// openReceipts makes or resumes a file. An existing first line stands, and so does its entropy.
func openReceipts(path string, first keptSeat) (*receiptsFile, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(text) == 0 {
		first.Kind, first.Format = "seat", fileFormat
		text = jsonLine(first)
		err = writeWhole(path, text)
	}
	if err != nil {
		return nil, fail(BadFile, "cannot keep receipts in %s: %v", path, err)
	}
	// A crash may have torn the last line.
	text = text[:bytes.LastIndexByte(text, '\n')+1]
	firstLine, rest, _ := bytes.Cut(bytes.TrimPrefix(text, byteOrderMark), []byte("\n"))
	var seat keptSeat
	if json.Unmarshal(firstLine, &seat) != nil || seat.Kind != "seat" || seat.Format != fileFormat {
		return nil, fail(BadFile, "%s is not a receipts file that this client reads: name a new file", path)
	}
	if seat.MatchID != first.MatchID || seat.Player != first.Player {
		return nil, fail(BadFile, "%s holds the receipts of another match or player: name a new file", path)
	}
	r := &receiptsFile{
		path: path, entropy: seat.Entropy,
		keys: map[string]bool{seat.ServerKey: true}, kept: map[string]bool{}, hashes: map[uint32]string{},
	}
	for data := range bytes.Lines(rest) {
		var line keptLine
		if len(bytes.TrimSpace(data)) > 0 && json.Unmarshal(data, &line) != nil {
			return nil, damaged(path)
		}
		r.note(line)
	}
	if err := os.Truncate(path, int64(len(text))); err != nil {
		return nil, err
	}
	r.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	return r, err
}

func (r *receiptsFile) keepReceipt(k *pb.Receipt, pinned *pin) error {
	receipt := &keptReceipt{headToKeep(k.Head), k.Seat, k.CommandId, k.Digest, k.Refusal, k.Message, k.Blind}
	return r.keep(keptLine{Kind: "receipt", Receipt: receipt}, pinned)
}

func (r *receiptsFile) keepUpdate(update *pb.Update, pinned *pin) error {
	data, err := proto.Marshal(update)
	if err != nil {
		return err
	}
	return r.keep(keptLine{Kind: "update", Head: headToKeep(update.Head), Update: data}, pinned)
}

// keep appends a line if it is new. One that contradicts an earlier line is kept too, as evidence.
func (r *receiptsFile) keep(line keptLine, pinned *pin) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	head := line.head()
	var lines []keptLine
	if !r.keys[head.Key] && len(pinned.successions) > 0 {
		keys := keptLine{Kind: "keys"}
		for _, s := range pinned.successions {
			keys.Successions = append(keys.Successions,
				keptSuccession{s.Number, s.At, s.OldKey, s.NewKey, s.OldSignature, s.NewSignature})
		}
		lines = append(lines, keys)
	}
	if !r.kept[line.Kind+head.Hash] {
		lines = append(lines, line)
	}
	for _, line := range lines {
		if _, err := r.file.Write(jsonLine(line)); err != nil {
			return err
		}
		r.note(line)
	}
	if head.Kind != "refusal" && r.hashes[head.Step] != head.Hash {
		return twoHistories(head.Step)
	}
	if head.Ended {
		return r.file.Sync()
	}
	return nil
}

func (r *receiptsFile) note(line keptLine) {
	for _, s := range line.Successions {
		r.keys[s.OldKey], r.keys[s.NewKey] = true, true
	}
	if head := line.head(); head != nil {
		r.kept[line.Kind+head.Hash] = true
		r.latestStep = max(r.latestStep, head.Step)
		if head.Kind != "refusal" && r.hashes[head.Step] == "" {
			r.hashes[head.Step] = head.Hash
		}
	}
}

func (r *receiptsFile) latest() uint32 {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.latestStep
}

func jsonLine(line any) []byte {
	data, _ := json.Marshal(line) // Strings and numbers cannot fail.
	return append(data, '\n')
}
