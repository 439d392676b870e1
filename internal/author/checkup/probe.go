package checkup

import (
	"encoding/json"

	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/players"
)

// probeReplies is how many turns a bot must get through with a probe before each.
const probeReplies = 2

// A probe is a message that a bot must cope with, though a good match has none.
type probe struct {
	title, message, try string
	wantsAnswer         bool
	answered            bool
}

// probes is empty for a bot that does not itself speak agon/1.
func (c Checkup) probes() []probe {
	kind := c.Plan.Seats[0].Kind
	if kind != seats.Exec && kind != seats.TCP && kind != seats.Remote {
		return nil
	}
	probes := []probe{{
		title: "survives a refusal", message: `{"type":"refused","id":0,"reason":"this is only a test"}`,
		try: `Act on a message's "type". A refused message wants no reply.`,
	}, {
		title: "ignores an unknown message", message: `{"type":"weather","outlook":"fair"}`,
		try: "Pass over a message of a type that you do not know, as later versions may add some.",
	}}
	if kind != seats.Exec {
		probes = append(probes, probe{
			title: "answers a ping", message: `{"type":"ping","id":0}`, wantsAnswer: true,
			try: `Answer {"type":"ping","id":N} with {"id":N}, or the referee takes the connection for dead.`,
		})
	}
	return probes
}

func (p *probe) send(player players.Player) {
	if speaker, ok := player.(interface{ Say(line []byte) }); ok {
		speaker.Say([]byte(p.message))
	}
}

func (p *probe) hear(line []byte) {
	var answer struct{ ID *int }
	p.answered = p.answered || json.Unmarshal(line, &answer) == nil && answer.ID != nil && *answer.ID == 0
}

func (p *probe) judge(t *trial) Step {
	t.mu.Lock()
	unanswered := p.wantsAnswer && !p.answered && len(t.replies) > 0
	t.mu.Unlock()
	step := Step{Verdict: Pass, Title: p.title}
	switch {
	case t.startErr != nil || t.helloFault != nil:
		step = t.played()
		step.Title = p.title
		return step
	case t.fault != nil:
		step = t.failure(p.title, t.fault.Cause)
	case unanswered:
		step = Step{Verdict: Fail, Title: p.title, Detail: "no answer came"}
	default:
		return step
	}
	step.Sent, step.Try = p.message, p.try
	return step
}
