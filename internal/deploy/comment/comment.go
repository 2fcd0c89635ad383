// Package comment keeps one comment on a pull request up to date, on GitHub or GitLab.
package comment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	pageSize = 100
	maxPages = 200

	workflowAuthor = "github-actions[bot]"
)

// Thread is the comments of one pull request.
type Thread struct {
	token      string
	list, item string // URLs; an item's is followed by its ID
	editMethod string
	whoami     string
	graphQL    string // GitHub's; an App's token may ask who it is only there

	pause func(context.Context, time.Duration) error
}

// GitHub returns a pull request's thread.
func GitHub(api, repository string, number uint64, token string) Thread {
	issues := api + "/repos/" + repository + "/issues"
	return Thread{
		token:      token,
		list:       fmt.Sprintf("%s/%d/comments", issues, number),
		item:       issues + "/comments",
		editMethod: http.MethodPatch,
		whoami:     api + "/user",
		graphQL:    strings.TrimSuffix(api, "/v3") + "/graphql", // Enterprise Server has /api/v3 and /api/graphql
		pause:      sleep,
	}
}

// GitLab returns a merge request's thread.
func GitLab(api, project string, number uint64, token string) Thread {
	notes := fmt.Sprintf("%s/projects/%s/merge_requests/%d/notes", api, url.PathEscape(project), number)
	return Thread{token: token, list: notes, item: notes, editMethod: http.MethodPut, whoami: api + "/user", pause: sleep}
}

type account struct{ Login, Username string } // GitHub's and GitLab's

type note struct {
	ID           int64
	Body         string
	User, Author account // GitHub's and GitLab's
}

// Put replaces the comment that key marks, or adds it.
func (t Thread) Put(ctx context.Context, key, text string) (updated bool, err error) {
	marker := "<!-- fleetgen:" + url.QueryEscape(key) + " -->"
	fields := map[string]string{"body": marker + "\n\n" + text}
	posted := false
	// A post that failed may still have been stored, so each attempt begins by looking for the comment.
	err = t.retry(ctx, func() error {
		id, err := t.find(ctx, marker)
		if err != nil {
			return err
		}
		if id == 0 {
			posted = true
			_, err = call[note](ctx, t.token, http.MethodPost, t.list, fields)
			return err
		}
		_, err = call[note](ctx, t.token, t.editMethod, fmt.Sprintf("%s/%d", t.item, id), fields)
		return err
	})
	return !posted, err
}

// find returns 0 if there is no such comment. Anyone can post the marker, so the author must match too.
func (t Thread) find(ctx context.Context, marker string) (int64, error) {
	author, err := t.author(ctx)
	if err != nil {
		return 0, err
	}
	seen := map[int64]bool{}
	for page := 1; page <= maxPages; page++ {
		address := fmt.Sprintf("%s?per_page=%d&page=%d", t.list, pageSize, page)
		notes, err := call[[]note](ctx, t.token, http.MethodGet, address, nil)
		if err != nil {
			return 0, err
		}
		before := len(seen)
		for _, found := range notes {
			if cmp.Or(found.User.Login, found.Author.Username) == author && strings.HasPrefix(found.Body, marker) {
				return found.ID, nil
			}
			seen[found.ID] = true
		}
		// A short page need not be the last, as GitLab filters after paging. A server that ignores paging repeats itself.
		if len(seen) == before {
			return 0, nil
		}
	}
	return 0, fmt.Errorf("the list of comments does not end within %d pages", maxPages)
}

// author returns the name under which the token's comments appear.
func (t Thread) author(ctx context.Context) (string, error) {
	self, err := call[account](ctx, t.token, http.MethodGet, t.whoami, nil)
	if t.graphQL != "" && isRefusal(err) {
		return t.appAuthor(ctx)
	}
	name := cmp.Or(self.Login, self.Username)
	if err == nil && name == "" {
		err = errors.New("the server does not say whose token this is")
	}
	return name, err
}

// appAuthor takes a token that may not ask at all for a workflow's own.
func (t Thread) appAuthor(ctx context.Context) (string, error) {
	type answer struct{ Data struct{ Viewer account } }
	self, err := call[answer](ctx, t.token, http.MethodPost, t.graphQL, map[string]string{"query": "{viewer{login}}"})
	if err != nil && !isRefusal(err) {
		return "", err
	}
	return cmp.Or(self.Data.Viewer.Login, workflowAuthor), nil
}
