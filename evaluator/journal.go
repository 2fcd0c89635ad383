package evaluator

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"fleetgen/internal/pkl/deps"
)

// journal follows a request while Pkl works on it: pkl-go calls it from a goroutine of its own.
type journal struct {
	mutex    sync.Mutex
	send     func(event)
	batch    []string
	index    int
	messages map[string][]Message // by module, until its result is sent
	held     []heldMessage
	seen     []deps.Observation
	refusals []*Error // all of them: Pkl asks once, and then repeats the answer
	pending  []*Error // those of the present request that Pkl must not pass over
}

func newJournal(send func(event)) *journal {
	return &journal{send: send, messages: map[string][]Message{}}
}

func (j *journal) begin(batch []string) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.batch, j.index = batch, 0
}

// position is the index of the module that Pkl began last.
func (j *journal) position() int {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	return j.index
}

// Trace implements pkl.Logger.
func (j *journal) Trace(message, frameURI string) {
	if !strings.HasPrefix(frameURI, batchURI) {
		j.note(Message{Frame: loggedFrame(frameURI), Text: message, Trace: true})
		return
	}
	number, _, _ := strings.Cut(message, " ")
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if index, err := strconv.Atoi(number); err == nil && index < len(j.batch) {
		j.index = index
		j.send(event{Started: j.batch[index]})
	}
}

func (j *journal) observe(seen deps.Observation) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.seen = append(j.seen, seen)
}

// report sends an event, with what Pkl has read since the last.
func (j *journal) report(e event) {
	j.mutex.Lock()
	e.Seen, j.seen = j.seen, nil
	j.mutex.Unlock()
	j.send(e)
}

// Warn implements pkl.Logger.
func (j *journal) Warn(message, frameURI string) {
	j.note(Message{Frame: loggedFrame(frameURI), Text: message})
}

var loggedFramePattern = regexp.MustCompile(`^(.*?)(?:, line (\d+))?$`)

func loggedFrame(frameURI string) Frame {
	match := loggedFramePattern.FindStringSubmatch(frameURI)
	if match == nil {
		return Frame{}
	}
	line, _ := strconv.Atoi(match[2])
	return Frame{File: fileOf(match[1]), Line: line}
}

func (j *journal) note(message Message) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if len(j.batch) > 0 {
		j.messages[j.batch[j.index]] = append(j.messages[j.batch[j.index]], message)
	}
}

// heldMessage waits for an output that contains one of its signs.
// It outlives the module that caused it, because Pkl reads a file once for all modules.
type heldMessage struct {
	Message
	signs []string
}

func (j *journal) noteIfRendered(message Message, signs ...string) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.held = append(j.held, heldMessage{message, signs})
}

// forget drops the messages that no result has taken.
func (j *journal) forget() {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.held = nil
	clear(j.messages)
}

// takeHeld returns the held messages whose signs are in files.
func (j *journal) takeHeld(files map[string][]byte) (due []Message) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.held = slices.DeleteFunc(j.held, func(held heldMessage) bool {
		for _, data := range files {
			if slices.ContainsFunc(held.signs, func(sign string) bool { return bytes.Contains(data, []byte(sign)) }) {
				due = append(due, held.Message)
				return true
			}
		}
		return false
	})
	return due
}

func (j *journal) takeMessages(module string) []Message {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	defer delete(j.messages, module)
	return j.messages[module]
}

// refuse records that a reader turned Pkl down, and returns the refusal for the reader to pass on.
func (j *journal) refuse(refusal *Error) error {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.refusals = append(j.refusals, refusal)
	j.pending = append(j.pending, refusal)
	return refusal
}

// excuse lets Pkl pass over a refusal, which has hidden no file from it.
func (j *journal) excuse(refusal error) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.pending = slices.DeleteFunc(j.pending, func(pending *Error) bool { return errors.Is(refusal, pending) })
}

// refusalIn returns the refusal that Pkl's error report quotes, if any.
func (j *journal) refusalIn(report string) *Error {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	for _, refusal := range j.refusals {
		if strings.Contains(report, refusal.Message) {
			return refusal
		}
	}
	return nil
}

// swallowedRefusal returns a refusal from the last request that did not become its error.
// Where Pkl only probes for a file, in `amends "..."` and in globs, it takes a refusal
// for absence and carries on without the file.
func (j *journal) swallowedRefusal(outcome error) *Error {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	fresh := j.pending
	j.pending = nil
	for _, refusal := range fresh {
		if outcome == nil || !strings.Contains(outcome.Error(), refusal.Message) {
			return refusal
		}
	}
	return nil
}
