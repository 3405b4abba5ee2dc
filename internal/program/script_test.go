package program_test

import (
	"strings"
	"testing"

	"agentboard/internal/shell/shelltest"
)

func TestTargetNames(t *testing.T) {
	for want, names := range map[string]string{
		"build": `all test test:unit unit-test lint:fix type-check build:prod assembleDebug :database:testDebugUnitTest
			docs help lint,test lint-and-test 8 V=1 PKG=./internal/... RAILS_ENV=test BUILD_TYPE=Release`,
		"exec": `deploy release build:release test:prod build:prod:upload build-and-announce all-hosts docs:host
			clean bundle-update send-test-email format-disk db:migrate down 001 :test:publish ''
			CC=./x SHELL=x ENV=test RAILS_ENV=production PKG=-exec FILE=/etc/x FILE=../x 'PKG=x;y' 'TEST=$(x)' 'V:=1' =`,
		"exec destructive":       `db:reset resetDb test-db-drop migrate:fresh db:rollback db:schema:load clean-data delete-cluster`,
		"build exec":             `test,announce`,
		"build exec destructive": `test,nuke`,
	} {
		for name := range strings.FieldsSeq(names) {
			if err := shelltest.Check("npm run "+name, want, shelltest.Env()); err != nil {
				t.Error(err)
			}
		}
	}
}
