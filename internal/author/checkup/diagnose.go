package checkup

import (
	"errors"
	"slices"
	"strings"

	"github.com/agon/agon/internal/net/link"
	"github.com/agon/agon/internal/text"

	"github.com/agon/agon/players"
)

const (
	detailLength = 600
	answerInTime = "Answer within the turn's time_ms, and flush stdout."
)

// failure shows the exchange that went wrong, and what to try.
func (t *trial) failure(title string, cause error) Step {
	t.mu.Lock()
	defer t.mu.Unlock()
	step := Step{Verdict: Fail, Title: title, Detail: text.Shorten(text.Line(cause.Error()), detailLength), Setting: settingOf(cause), Sent: t.sent, Log: t.log[max(0, len(t.log)-logTail):]}
	if t.sent != "" {
		step.Received = "nothing"
	}
	if len(t.received) > 0 {
		step.Received = t.received[len(t.received)-1]
	}
	if t.afterClose {
		step.Received += ", only once its input was closed"
	}
	fault, _ := errors.AsType[*players.Fault](cause)
	if step.Try = t.advice(step, fault); step.Try == answerInTime {
		step.Setting = "move time"
	}
	return step
}

func settingOf(err error) string {
	if mendable, ok := errors.AsType[*text.SettingError](err); ok {
		return mendable.Setting
	}
	return ""
}

// advice spots the usual mistakes.
func (t *trial) advice(step Step, fault *players.Fault) string {
	printed := func(prefixes ...string) bool {
		return slices.ContainsFunc(step.Log, func(line string) bool {
			return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(line, prefix) })
		})
	}
	status := fault.Status
	late := status == players.Timeout
	switch {
	case late && errors.Is(fault, link.ErrNoNewline):
		return "End each reply with a newline."
	case late && t.afterClose:
		return "Flush stdout after each reply, as with print(..., flush=True) or fflush(stdout), and read the input " +
			"a line at a time, not to its end. If you do both, the reply was just too slow."
	case late && printed("{'"):
		return "Write JSON, which has double quotes: print json.dumps(reply), not the dict."
	case late && slices.Contains(step.Log, "}"):
		return "Write each reply on one line, without indentation."
	case late && printed(`{"`):
		return "The log holds what looks like a reply. Write it to stdout, not stderr, as one whole JSON object on a line."
	case late && t.helloFault == nil && len(t.received) > 0:
		return `Answer a turn with its own id: {"id":N,"action":...}. A line with any other id is dropped.`
	case late && t.helloFault != nil:
		return `Answer start with one line of JSON, {} at the least, and flush stdout.`
	case late:
		return answerInTime
	case printed("ModuleNotFoundError", "ImportError"):
		return "Install what it imports for the interpreter that runs it."
	case status == players.Illegal:
		return "Compare the action with the rules; `agon games " + t.game + "` has them."
	case status == players.Crashed:
		return "Fix what its log shows. It must keep reading and answering until its input ends."
	}
	return ""
}
