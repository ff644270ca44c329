package verifier

func checkChain(m *match) check {
	var latest *row
	previous, ended := "", false
	for _, r := range m.rows {
		var due int64
		if latest != nil {
			due = latest.Step
		}
		if r.Kind == "step" {
			due++
		}
		switch {
		case r.Step != due:
			return fail("out_of_order", due, "A %s is numbered %d where %d is due. A row was dropped, repeated or moved.", r.Kind, r.Step, due)
		case r.Hash != linkHash(r.Kind, previous, r.Salt, r.Body):
			return r.fail("altered", "it does not match its hash. It was altered after it was written.")
		case r.unreadable != nil:
			return r.fail("unreadable", "its body is not one that a server writes (%v).", r.unreadable)
		case r.body.Step != r.Step:
			return r.fail("out_of_order", "its body is that of step %d.", r.body.Step)
		case ended && r.Kind == "step" && !r.does("rule"):
			return r.fail("false_ending", "it comes after the end of the match, and is not a ruling.")
		}
		if ended = ended || r.ending != nil; r.Ended != ended {
			return r.fail("false_ending", "its mark and the events disagree about whether the match has ended.")
		}
		if r.Kind != "refusal" {
			latest, previous = r, r.Hash
		}
	}
	switch {
	case m.seal == nil:
		return fail("cut_off", latest.Step+1, "The export has no seal. It is cut off after step %d.", latest.Step)
	case m.seal.Head.Step > latest.Step:
		return fail("cut_off", latest.Step+1, "The seal is that of step %d, but the export ends at step %d.", m.seal.Head.Step, latest.Step)
	case m.seal.Head != latest.head:
		return fail("bad_seal", latest.Step, "The seal is not that of the last step.")
	case digest("cards", m.header.Cards) != m.setup.CardSetHash:
		return fail("other_cards", 0, "The card set is not the one that the header committed to.")
	case !m.textsBelong():
		return fail("altered_text", 0, "A name, reason, note or fault was altered, is repeated or is not of this match.")
	}
	return pass("Hashes link %s and %s from the header to the seal.", plural(m.count("step"), "step"), plural(m.count("refusal"), "refusal"))
}

func (m *match) textsBelong() bool {
	named := map[string]bool{}
	for _, r := range m.rows {
		for _, hash := range []string{r.command.NameHash, r.command.ReasonHash, r.command.NoteHash, r.refusal.FaultHash} {
			named[hash] = true
		}
	}
	for _, t := range m.header.Texts {
		if !named[t.Hash] || t.Hash != digest("text", t.Salt, t.Text) {
			return false
		}
		delete(named, t.Hash)
	}
	return true
}
