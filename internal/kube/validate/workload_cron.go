package validate

import (
	"io/fs"
	"strings"
	"time"
	_ "time/tzdata" // for machines that have no zone files

	"github.com/robfig/cron/v3"
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/utils/ptr"
)

func checkCronJob(at *place, job *batchv1.CronJob) {
	if len(job.Name) > 52 {
		at.child("metadata", "name").refuse("must be at most 52 characters, as its Jobs' names are 11 longer; it has %d",
			len(job.Name))
	}
	at, spec := at.child("spec"), &job.Spec
	checkSchedule(at.child("schedule"), spec.Schedule)
	if spec.TimeZone != nil && !isTimeZone(*spec.TimeZone) {
		at.child("timeZone").refuse("must be a zone of the tz database, such as Europe/Berlin or Etc/UTC")
	}
	oneOf(at.child("concurrencyPolicy"), spec.ConcurrencyPolicy, "", "Allow", "Forbid", "Replace")
	optionalAtLeast(at.child("startingDeadlineSeconds"), spec.StartingDeadlineSeconds, 0)
	optionalAtLeast(at.child("successfulJobsHistoryLimit"), spec.SuccessfulJobsHistoryLimit, 0)
	optionalAtLeast(at.child("failedJobsHistoryLimit"), spec.FailedJobsHistoryLimit, 0)

	at, template := at.child("jobTemplate", "spec"), &spec.JobTemplate.Spec
	checkJobSpec(at, template)
	if template.Selector != nil {
		at.child("selector").refuse("cannot be set, as each Job gets its own")
	}
	if ptr.Deref(template.ManualSelector, false) {
		at.child("manualSelector").refuse("cannot be true, as each Job gets a selector of its own")
	}
}

func checkSchedule(at *place, schedule string) {
	if !at.require(schedule != "") {
		return
	}
	// This comes first, as the parser panics on a zone with no schedule after it.
	if strings.Contains(schedule, "TZ") {
		at.refuse("cannot name a time zone; set timeZone instead")
	} else if _, err := cron.ParseStandard(schedule); err != nil {
		at.refuse("is no cron schedule: %v", err)
	}
}

func isTimeZone(name string) bool {
	// Go also takes "", "Local" and any spelling of the path to a zone's file.
	if !fs.ValidPath(name) || strings.EqualFold(name, "Local") {
		return false
	}
	_, err := time.LoadLocation(name)
	return err == nil
}
