package ledger

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/home"
	"agentboard/internal/rulebook"
	"agentboard/internal/store"
)

const (
	// A checkpoint follows so many entries, or the first of them by so long.
	signEvery = 1000
	signAfter = 30 * time.Second
)

// Remedy says what to do about a log that does not verify.
const Remedy = "restore a backup, or run agentboard stop and agentboard audit restart, which keeps the old log as evidence"

// A Keeper signs a broker's log, records changes to the user's files in it, and
// applies retention.
type Keeper struct {
	// Forwarded, if set, returns how many entries need not be kept for a copy's sake.
	Forwarded func() int64

	home       home.Dir
	store      *store.Store
	book       *rulebook.Book
	log        *slog.Logger
	deployment string

	length, signed atomic.Int64
	waiting        atomic.Bool // Run's timer is set
	wake           chan struct{}
	problem        atomic.Value // a string

	mu     sync.Mutex
	signer audit.Signer   // zero until the log has been found to extend its last checkpoint
	chain  audit.Verifier // as far as the log has been read
	kept   int64          // the checkpoint entry that is kept outside the database
}

// NewKeeper returns the keeper of a home's log. It reads nothing yet.
func NewKeeper(dir home.Dir, s *store.Store, book *rulebook.Book, deployment string, log *slog.Logger) *Keeper {
	k := &Keeper{home: dir, store: s, book: book, log: log, deployment: deployment, wake: make(chan struct{}, 1)}
	s.Preface((&ruleRecorder{book: book, deployment: deployment}).record)
	s.OnRecord(k.recorded)
	return k
}

// recorded is on the path of every call, so it wakes Run only when that has work.
func (k *Keeper) recorded(length int64) {
	if k.length.Store(length); !k.waiting.Load() || k.due() {
		select {
		case k.wake <- struct{}{}:
		default:
		}
	}
}

func (k *Keeper) due() bool { return k.length.Load()-k.signed.Load() >= signEvery && k.Problem() == "" }

// Problem says why the log is not being signed, or is "".
func (k *Keeper) Problem() string {
	text, _ := k.problem.Load().(string)
	return text
}

// Run makes checkpoints until ctx ends. It is idle while the log is.
func (k *Keeper) Run(ctx context.Context) {
	k.mu.Lock()
	k.report(k.catchUp())
	k.length.CompareAndSwap(0, k.chain.Size)
	k.mu.Unlock()
	var timer <-chan time.Time
	var forgot time.Time
	for {
		k.waiting.Store(timer != nil)
		if timer == nil && k.length.Load() > k.signed.Load() && k.Problem() == "" {
			timer = time.After(signAfter)
			continue
		}
		select {
		case <-ctx.Done():
			return
		case <-k.wake:
			if timer == nil && k.Problem() != "" {
				timer = time.After(signAfter) // to try again
			}
			if !k.due() {
				continue
			}
		case <-timer:
		}
		timer = nil
		if _, err := k.Checkpoint(); err != nil {
			continue
		}
		err := k.archive(ctx)
		if time.Since(forgot) > time.Hour {
			forgot, err = time.Now(), errors.Join(err, k.forget(ctx, store.Now()))
		}
		if err != nil && ctx.Err() == nil {
			k.log.Error("apply retention", "error", err)
		}
	}
}

// Checkpoint signs the log unless it ends in a checkpoint already, and returns
// its state. It refuses a log that does not extend the last one.
func (k *Keeper) Checkpoint() (audit.State, error) { return k.checkpoint(0) }

// checkpoint is Checkpoint, and can raise the first entry that retention keeps.
func (k *Keeper) checkpoint(keptFrom int64) (audit.State, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	err := k.catchUp()
	if err == nil && (k.chain.Signed < k.chain.Size || keptFrom > k.chain.KeptFrom) {
		err = k.sign(max(keptFrom, k.chain.KeptFrom))
	}
	if err == nil && k.kept < k.chain.Signed {
		err = k.keepLatest()
	}
	k.report(err)
	return k.chain.Clone(), err
}

// The rest need k.mu.

// report makes a failure known, once, until it is over.
func (k *Keeper) report(err error) {
	k.signed.Store(k.chain.Signed)
	text := ""
	if err != nil {
		text = "The audit log is not being signed: " + err.Error()
	}
	if before, _ := k.problem.Swap(text).(string); text != before && err != nil {
		k.log.Error("sign the audit log", "error", err)
	}
}

// catchUp reads what is new in the log, without holding up the gate.
func (k *Keeper) catchUp() error {
	if k.signer.Key == "" {
		if _, err := Signer(k.home); k.store.Shared() && errors.Is(err, fs.ErrNotExist) {
			if err := k.shareKey(); err != nil {
				return err
			}
		}
		latest, err := Latest(k.home)
		if err != nil {
			return fmt.Errorf("%w; %s", err, Remedy)
		}
		k.chain.State, k.kept = latest, latest.Signed
	}
	if err := k.store.View(k.read); err != nil || k.signer.Key != "" {
		return err
	}
	signer, err := Signer(k.home)
	if errors.Is(err, fs.ErrNotExist) {
		if k.chain.Signed > 0 {
			return fmt.Errorf("%w; %s", errKeyGone(k.home), Remedy)
		}
		if err = k.store.Sync(); err == nil { // a key beside a database with no tables says that they were lost
			err = makeKey(k.home)
		}
		if err == nil {
			signer, err = Signer(k.home)
		}
	}
	k.signer, k.chain.Key = signer, signer.Key
	return err
}

// read verifies the entries after those that have been read.
func (k *Keeper) read(r store.Reader) error {
	if k.chain.Size > 0 {
		line, err := r.Entry(k.chain.Size)
		if err != nil {
			return err
		} else if !strings.HasSuffix(line, ending(k.chain.Head)) {
			return fmt.Errorf("it no longer holds entry %d as it was, so it was cut, deleted or rewritten; %s", k.chain.Size, Remedy)
		}
	}
	for line, err := range r.Chain(k.chain.Size) {
		if err != nil {
			return err
		} else if broken := k.chain.Add(line); broken != nil {
			return fmt.Errorf("it is broken at %w; %s", broken, Remedy)
		}
	}
	return nil
}

func (k *Keeper) sign(keptFrom int64) error {
	var line []byte
	err := k.store.Update(func(tx *store.Tx) (err error) {
		if err := k.read(tx.Reader); err != nil {
			return err
		}
		var hash string
		if line, hash, err = k.chain.Sign(k.signer, audit.Stamp{Time: tx.Now.Time(), Deployment: k.deployment, KeptFrom: keptFrom}); err != nil {
			return err
		}
		// A checkpoint that does not verify would break the chain for good.
		if broken := (&audit.Verifier{State: k.chain.Clone()}).Add(line); broken != nil {
			return fmt.Errorf("the two keys in %s do not match: %s", keyFile(k.home), broken.Why)
		}
		return tx.RecordCheckpoint(k.chain.Size+1, line, hash)
	})
	if err != nil {
		return err
	}
	if broken := k.chain.Add(line); broken != nil {
		return broken
	}
	return nil
}

// keepLatest copies the last checkpoint out of the database. That must reach the
// disk first, or a loss of power would look like a cut.
func (k *Keeper) keepLatest() error {
	line, err := k.store.Read().Entry(k.chain.Signed)
	if err == nil {
		err = k.store.Sync()
	}
	if err == nil {
		err = keep(k.home, line)
	}
	if err != nil {
		return fmt.Errorf("keep the checkpoint: %w", err)
	}
	k.kept = k.chain.Signed
	return nil
}
