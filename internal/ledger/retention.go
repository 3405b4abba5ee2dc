package ledger

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/disk"
	"agentboard/internal/quota"
	"agentboard/internal/store"
)

const (
	// An archive holds a tenth of the live entries, or at most about so many.
	archiveEntries = 50_000
	// dropBatch keeps each transaction short, since the gate waits for it.
	dropBatch = 200
	// Age alone drops no pin and no session's secret, since the clock may have jumped.
	unseenLife, unseenKept = 366 * 24 * time.Hour, 10_000
)

// forget drops old requests and agents, whose entries stay in the log, and use
// that no quota can count any more.
func (k *Keeper) forget(ctx context.Context, now store.Time) error {
	uncounted := now.Add(-quota.MaxWindow)
	stale, err := k.store.Read().StaleBuckets(uncounted)
	for _, bucket := range stale {
		if err == nil && ctx.Err() == nil {
			err = k.store.Update(func(tx *store.Tx) error { return tx.ForgetSpending(*bucket, uncounted) })
		}
	}
	if err == nil {
		err = k.store.Update(func(tx *store.Tx) error { return tx.ForgetUnseen(now.Add(-unseenLife), unseenKept) })
	}
	user := k.book.User()
	if user.Unreliable { // the user may have meant to keep them for longer
		return err
	}
	before := now.Add(-user.Settings.Retention.Agents)
	for more := true; more && err == nil && ctx.Err() == nil; {
		err = k.store.Update(func(tx *store.Tx) (err error) {
			more, err = tx.Forget(before)
			return err
		})
	}
	return err
}

// archive moves the oldest entries out of the database, and then deletes the
// archives that the user has no room for.
func (k *Keeper) archive(ctx context.Context) error {
	if k.store.Shared() {
		return k.store.ForgetWaiters() // its entries stay, since an archive would be in one broker's home
	}
	limits := k.book.User().Settings.Retention
	for ctx.Err() == nil {
		all, err := archives(k.home)
		start, startErr := k.store.Read().ChainStart()
		if err := errors.Join(err, startErr); err != nil {
			return err
		}
		if len(all) > 0 && all[len(all)-1].last > start {
			if err := k.release(ctx, all[len(all)-1], start); err != nil {
				return err
			}
			continue
		}
		end, err := k.store.Read().CheckpointFrom(start + min(max(limits.LiveEntries/10, 1), archiveEntries))
		if err != nil {
			return err
		} else if end == 0 || k.signed.Load()-end < limits.LiveEntries {
			return k.trim(all, limits.ArchiveBytes)
		}
		if err := k.writeArchive(ctx, start, end); err != nil {
			return fmt.Errorf("archive entries %d to %d: %w", start, end, err)
		}
	}
	return nil
}

func (k *Keeper) writeArchive(ctx context.Context, first, last int64) error {
	return disk.WriteStream(filepath.Join(k.home.Audit(), fmt.Sprintf(archiveName, first, last)), 0o600, func(w io.Writer) error {
		packed, seq := gzip.NewWriter(w), first
		for line, err := range k.store.Read().Chain(first - 1) {
			if err == nil {
				_, err = fmt.Fprintf(packed, "%s\n", line)
			}
			if err := errors.Join(err, ctx.Err()); err != nil {
				return err
			}
			if seq++; seq > last {
				break
			}
		}
		return packed.Close()
	})
}

// release deletes an archive's entries from the database, once the file has been
// read back and found to lead to the same checkpoint.
func (k *Keeper) release(ctx context.Context, a archive, start int64) error {
	key, err := PublicKey(k.home)
	if err != nil {
		return err
	}
	report, err := audit.Known{Key: key, Sealed: true, Partial: true}.Verify(File(a.path))
	line, readErr := k.store.Read().Entry(a.last)
	if err := errors.Join(err, readErr); err != nil {
		return err
	}
	if !report.Intact || report.First > start || !strings.HasSuffix(line, ending(report.Head)) {
		return fmt.Errorf("%s does not verify, so its entries stay in the database; run agentboard audit verify, and if that passes delete the file", a.path)
	}
	for start < a.last && err == nil && ctx.Err() == nil {
		start = min(start+dropBatch, a.last)
		err = k.store.Update(func(tx *store.Tx) error { return tx.DropEntries(start) })
	}
	return err
}

// trim deletes the oldest archives until the rest fit, but none that is still to be
// forwarded. A checkpoint says so first, which is how a verifier tells this from a cut.
func (k *Keeper) trim(all []archive, limit int64) error {
	var total int64
	for _, a := range all {
		total += a.bytes
	}
	n := 0
	for ; limit > 0 && total > limit && (k.Forwarded == nil || all[n].last <= k.Forwarded()); n++ {
		total -= all[n].bytes
	}
	if n == 0 {
		return nil
	}
	if _, err := k.checkpoint(all[n-1].last); err != nil {
		return err
	}
	for _, a := range all[:n] {
		if err := os.Remove(a.path); err != nil {
			return err
		}
	}
	return nil
}
