package bus

// asks is the key of the subscribers that [Bus.SubscribeAsks] makes. No request has it as its id.
const asks = "\x00asks"

// SubscribeAsks follows requests and notices, but not agents. So a call that
// is answered without a person does not wake it.
func (b *Bus) SubscribeAsks() *Subscription { return b.SubscribeRequest(asks) }

// publishAsks needs b.mu.
func (b *Bus) publishAsks(changes Changes) {
	if len(changes.Requests)+len(changes.Notices) == 0 && !changes.All {
		return
	}
	changes.Agents = nil
	for _, s := range b.subscribers[asks] {
		s.changes.merge(changes)
	}
	b.wake(asks)
}
