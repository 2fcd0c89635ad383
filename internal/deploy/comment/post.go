package comment

import (
	"context"
	"fmt"
	"os"
	"strconv"

	"fleetgen/internal/base/problem"
)

// Request is a comment to post from a CI job, whose variables name the server, the project and the token.
type Request struct {
	Service string // github or gitlab
	Number  string // of the pull request
	File    string // holds the text
	Key     string // tells this comment from those of other fleets
}

// Post adds the comment, or replaces the one that an earlier run posted.
func Post(ctx context.Context, request Request) (updated bool, err error) {
	thread, err := openThread(request.Service, request.Number)
	if err != nil {
		return false, err
	}
	text, err := os.ReadFile(request.File)
	if err != nil {
		return false, err
	}
	updated, err = thread.Put(ctx, request.Key, string(text))
	if err != nil {
		return false, fmt.Errorf("cannot comment: %w", err)
	}
	return updated, nil
}

func openThread(service, request string) (Thread, error) {
	number, err := strconv.ParseUint(request, 10, 64)
	if err != nil {
		return Thread{}, fmt.Errorf("%q is not the number of a pull request", request)
	}
	var unset problem.List
	variable := func(name string) string {
		if os.Getenv(name) == "" {
			unset = append(unset, problem.In("", "%s is not set", name))
		}
		return os.Getenv(name)
	}
	var thread Thread
	token := variable("FLEETGEN_COMMENT_TOKEN")
	switch service {
	case "github":
		thread = GitHub(variable("GITHUB_API_URL"), variable("GITHUB_REPOSITORY"), number, token)
	case "gitlab":
		thread = GitLab(variable("CI_API_V4_URL"), variable("CI_MERGE_REQUEST_PROJECT_ID"), number, token)
	default:
		return thread, fmt.Errorf("cannot comment on %q: choose github or gitlab", service)
	}
	return thread, unset.Err()
}
