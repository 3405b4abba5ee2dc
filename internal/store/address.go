package store

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"strings"

	"agentboard/internal/disk"
)

// AddressVariable names a PostgreSQL database for agentboard serve to use.
const AddressVariable = "AGENT_BOARD_DATABASE_URL"

var errBadAddress = errors.New("the database's URL cannot be read; give one such as postgres://USER:PASSWORD@HOST/DATABASE, with the password percent-encoded")

func pointer(path string) string { return path + ".url" }

// Point makes a PostgreSQL database stand in for the one at path. Every command
// in that home then uses it, and none starts an empty one by mistake. The
// password is not written down.
func Point(path, address string) error {
	public, err := withoutPassword(address)
	if err != nil {
		return err
	}
	if _, err := os.Stat(path); err == nil {
		return fmt.Errorf("%s holds this home's data; move that with agentboard database copy, or give the server a new AGENT_BOARD_HOME", path)
	}
	return disk.WriteFile(pointer(path), []byte(public+"\n"), 0o600)
}

// Address returns the URL that [Point] has put in place of the database at path,
// or "". The environment can add the password to it, but not name another.
func Address(path string) (string, error) {
	text, err := os.ReadFile(pointer(path))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	address, given := strings.TrimSpace(string(text)), strings.TrimSpace(os.Getenv(AddressVariable))
	if address == "" {
		return "", fmt.Errorf("%s is empty; start agentboard serve with %s", pointer(path), AddressVariable)
	} else if public, _ := withoutPassword(given); public == address {
		return given, nil
	}
	return address, nil
}

// CheckAddress says what is wrong with a database's URL.
func CheckAddress(address string) error {
	_, err := withoutPassword(address)
	return err
}

func withoutPassword(address string) (string, error) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Scheme != "postgres" && u.Scheme != "postgresql" {
		return "", errBadAddress
	}
	if u.User != nil {
		u.User = url.User(u.User.Username())
	}
	query := u.Query()
	query.Del("password")
	query.Del("sslpassword")
	u.RawQuery = strings.ReplaceAll(query.Encode(), "+", "%20")
	return u.String(), nil
}
