package federation

import (
	"context"

	"agentboard/internal/home"
	"agentboard/internal/ledger"
	"agentboard/internal/settings"
)

// A Way is a kind of destination.
type Way string

// The ways.
const (
	ToDir Way = "dir"
	ToURL Way = "url"
)

// Ways lists them all.
var Ways = []Way{ToDir, ToURL}

// A Route is one of the destinations that a setting can name.
type Route struct {
	Way     Way
	Setting settings.Forward
}

// Routes returns those that a setting names.
func Routes(setting settings.Forward) (routes []Route) {
	for _, way := range Ways {
		if r := (Route{way, setting}); r.address() != "" {
			routes = append(routes, r)
		}
	}
	return routes
}

func (r Route) address() string {
	if r.Way == ToDir {
		return r.Setting.Dir
	}
	return r.Setting.URL
}

// String names the copy, and gives away no secret.
func (r Route) String() string {
	if r.Way == ToDir {
		return Folder(r.Setting.Dir).Path(Name(r.Setting.Name))
	}
	return Name(r.Setting.Name) + " at " + host(r.Setting.URL)
}

// Send is [Send] for a home, whose key signs the requests to a collector.
func (r Route) Send(ctx context.Context, dir home.Dir, log Source) (tip Tip, sent int64, err error) {
	name := Name(r.Setting.Name)
	if r.Way == ToDir {
		return Send(ctx, log, Folder(r.Setting.Dir).Copy(name))
	}
	remote := &Remote{URL: r.Setting.URL, Name: name, Token: r.Setting.Token, Bookmarks: dir.Federation()}
	if remote.Token != "" {
		remote.Signer, err = ledger.Signer(dir)
	}
	if err != nil {
		return tip, 0, err
	}
	return Send(ctx, log, remote)
}
