package host

import (
	"agentboard/internal/gate"
	"agentboard/internal/rulebook"
	"agentboard/internal/settings"
	"agentboard/internal/spool"
	"agentboard/internal/wire"
)

// NeedsBroker reports whether an event is worth starting a broker for. The
// host gives the end of a session too little time.
func NeedsBroker(req *wire.Request) bool {
	return req.Event != "SessionEnd" && req.Event != "Notification"
}

// Project returns the folder of the project that a hook runs for, or "".
func Project(req *wire.Request) string {
	e, _ := parse(req)
	if e == nil {
		e = &event{Request: req}
	}
	return e.project()
}

// Offline returns what the hook prints when there is no broker, for the given reason.
func Offline(req *wire.Request, book *rulebook.Book, records spool.Dir, why string) []byte {
	s, why := settingsFor(req, book), "the broker is not running: "+why
	judge := func(a gate.Attempt) []byte {
		a.Resumed = req.Resumed || req.Offline != "" // a broker that has stalled may have recorded it too
		return decisionReply(req, gate.Offline(a, book, records, why))
	}
	switch e, err := parse(req); {
	case err != nil && req.Event == preToolUse:
		return judge(salvage(req, err))
	case err != nil:
	case req.Event == preToolUse:
		return judge(e.attempt())
	case req.Event == sessionStart && s.Mode != settings.Shadow && e.foreign():
		return noticeReply(why + ". Calls that need approval will be refused.")
	case req.Event == sessionStart && s.Mode != settings.Shadow:
		return noticeReply(why + ". Calls that need approval will ask in the terminal.")
	case e.isBoardCommand():
		return commandReply("The board did not open, because " + why + ".")
	}
	return nil
}
