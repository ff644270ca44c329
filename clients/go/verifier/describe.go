package verifier

import (
	"cmp"
	"fmt"
)

// describe adds who played, how it ended, and what rests on the server's word alone.
func (r *report) describe(m *match) {
	texts := map[string]string{}
	for _, t := range m.header.Texts {
		if t.Hash == digest("text", t.Salt, t.Text) {
			texts[t.Hash] = t.Text
		}
	}
	var results []string
	for _, row := range m.rows {
		if row.ending != nil {
			r.Ended, r.Reason, results = true, row.ending.Reason, row.ending.Results
		}
		if row.Kind == "step" && row.command.isIntervention() {
			r.Interventions = append(r.Interventions, intervention{row.Step, row.body.At, row.intervention(texts)})
		}
		if row.refusal.FaultHash != "" {
			r.note("The server claimed a fault in the rules after step %d.", row.Step)
		}
	}
	joins := m.joins()
	for number := range m.setup.Seats {
		join := joins[number]
		if join == nil {
			continue
		}
		c := join.command
		s := seatReport{
			Seat: number, Player: join.body.Request.Actor, Name: cmp.Or(texts[c.NameHash], c.Bot),
			Bot: c.Bot != "", Key: c.Key, Entropy: c.EntropyHash != "" && m.setup.Deal != "seeded",
		}
		if number < int64(len(results)) {
			s.Result = results[number]
		}
		if s.Key == "" {
			r.note("Seat %d has no key, so its moves are the server's word.", number)
		}
		if !s.Entropy && m.setup.Deal != "seeded" {
			r.note("Seat %d brought no entropy, so a fair deal is not proved to it.", number)
		}
		r.Seats = append(r.Seats, s)
	}
	switch m.setup.Deal {
	case "seeded":
		r.note("The match was dealt from an organiser's seed, so a fair deal is not proved.")
	case "fork":
		r.note("The match is a fork, and its starting position is the server's word.")
	}
}

func (r *report) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func (r *row) intervention(texts map[string]string) string {
	switch c := r.command; {
	case c.Type == "credit_downtime":
		return fmt.Sprintf("The server credited %d ms of downtime.", c.Millis)
	case c.Type == "rule":
		return fmt.Sprintf("%q ruled %q. Reason: %q.", cmp.Or(texts[c.NameHash], r.body.Request.Actor), c.spelled()[1:], texts[c.ReasonHash])
	case r.body.Seat == nil:
		return "The match expired."
	}
	return fmt.Sprintf("Seat %d timed out.", *r.body.Seat)
}
