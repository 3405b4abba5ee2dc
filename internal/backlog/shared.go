package backlog

import (
	"net/url"
	"path"
	"regexp"
	"strings"
	"unicode"
)

// A shared project is one that a team works on from many clones. It is named after its git remote,
// and not after a folder: git:example.com/acme/shop, or git:example.com/acme/shop#web for a folder in it.
const sharedMark = "git:"

// IsShared reports whether a project is named after its git remote.
func IsShared(project string) bool {
	return strings.HasPrefix(project, sharedMark) && !strings.HasPrefix(project, "git://")
}

// scpLike is git's [user@]host:path. A second colon would make it a remote helper's address.
var scpLike = regexp.MustCompile(`^(?:[^/]*@)?(\[[^/\]]+\]|[^/:@]+):([^:].*)$`)

// otherDoors are the addresses that some hosts have for ssh alone.
var otherDoors = []struct {
	pattern *regexp.Regexp
	usual   string
}{
	{regexp.MustCompile(`^ssh\.dev\.azure\.com/v3/([^/]+/[^/]+)/`), "dev.azure.com/$1/_git/"},
	{regexp.MustCompile(`^(?:ssh|altssh)\.(github\.com|gitlab\.com|bitbucket\.org)/`), "$1/"},
}

// SharedProject returns the project in a folder of the repository at a git address, or "" if that is no address.
// Its protocol, port, credentials and letter case make no difference. The folder is "." for the top.
func SharedProject(address, folder string) string {
	host, name := splitAddress(strings.TrimSpace(address))
	name = strings.TrimSuffix(strings.TrimSuffix(path.Clean("/"+name), ".git"), "/")
	if name == "" || strings.ContainsFunc(host+name+folder, unicode.IsControl) {
		return ""
	}
	if host != "" {
		name = strings.ToLower(host + name)
	}
	for _, door := range otherDoors {
		name = door.pattern.ReplaceAllString(name, door.usual)
	}
	if folder = path.Clean(folder); folder != "." {
		name += "#" + folder
	}
	return sharedMark + name
}

// splitAddress returns no host for a repository on a disk, and nothing for what it cannot read.
func splitAddress(address string) (host, name string) {
	if path.IsAbs(address) {
		return "", address
	} else if u, err := url.Parse(address); err == nil && (u.Host != "" || u.Scheme == "file") {
		return u.Hostname(), u.Path
	} else if found := scpLike.FindStringSubmatch(address); found != nil && !strings.Contains(address, "://") {
		return strings.Trim(found[1], "[]"), found[2]
	}
	return "", ""
}

// ParseShared reads a shared project's name or its repository's address, as a person gives either.
func ParseShared(text string) (project string, ok bool) {
	address, folder, _ := strings.Cut(strings.TrimSpace(text), "#")
	if path.IsAbs(address) { // which is a folder's project
		return "", false
	} else if IsShared(address) {
		if address = address[len(sharedMark):]; !path.IsAbs(address) {
			host, name, _ := strings.Cut(address, "/")
			if strings.Contains(host, "@") {
				return "", false
			}
			address = "[" + host + "]:" + name
		}
	}
	project = SharedProject(address, folder)
	return project, project != ""
}
