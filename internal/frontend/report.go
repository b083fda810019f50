package frontend

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

// Report keeps the status of each object equal to what fn returns. Conditions
// get their generation and time on the way, and mistakes become Events. The
// kind is Pennant's alone, so it has no objects under another installation's CRD.
func Report[T source.Object, S any](
	b *Builder, objects *graph.Collection[Name, T], shape status.Shape[T, S], fn func(*graph.Reader, T) S,
) *graph.Collection[Name, status.Report[T, S]] {
	source.RequireOwnCRD[T](b.pipeline.Sources)
	reports := reportsWithImages(b.images, objects, shape, fn)
	WriteStatus(b, shape, reports)

	if b.options.OnVerdict != nil {
		graph.Watch(reports, func(_ Name, report status.Report[T, S], present bool) {
			if present {
				common := shape.Common(&report.Status)
				b.options.OnVerdict(report.Object, Verdict{
					Faults:      faultsOf(common.Conditions, pennantv1.ConditionAccepted),
					Warnings:    faultsOf(common.Conditions, pennantv1.ConditionListening, pennantv1.ConditionDNSReady),
					Unsupported: common.Unsupported,
					Fallback:    fallbackOf(common.Conditions),
				})
			}
		})
	}
	return reports
}

func faultsOf(conditions []metav1.Condition, types ...string) (faults []status.Fault) {
	for _, conditionType := range types {
		if fault := status.FaultOf(conditions, conditionType); fault.Exists() {
			faults = append(faults, fault)
		}
	}
	return faults
}

func fallbackOf(conditions []metav1.Condition) status.Fault {
	if fault := status.FaultOf(conditions, pennantv1.ConditionProgrammed); fault.Reason == status.ReasonRolledBack || fault.Reason == status.ReasonServingLastGood {
		return fault
	}
	return status.Fault{}
}

// WriteStatus is [Report] for a kind that other controllers serve too: an
// object with no report is left alone.
func WriteStatus[T source.Object, S any](b *Builder, shape status.Shape[T, S], reports *graph.Collection[Name, status.Report[T, S]]) {
	writer := status.NewWriter(shape)
	graph.Watch(reports, writer.Update)
	if shape.Ledger != nil {
		followCounters(b.pipeline.Roster, shape, reports)
	}
	b.pipeline.Writers = append(b.pipeline.Writers, writer.Write)
	kind := kindName[T]()
	b.pipeline.StatusLags[kind] = append(b.pipeline.StatusLags[kind], &writer.Lag)
}

// ReportShared is [Report] for a kind that owns fleets, and that other controllers serve
// too. A report is stored only where writes says so.
func ReportShared[T source.Object, S any](
	b *Builder, objects *graph.Collection[Name, T], shape status.Shape[T, S], fn func(*graph.Reader, T) S, writes func(*graph.Reader, T) bool,
) *graph.Collection[Name, status.Report[T, S]] {
	reports := reportsWithImages(b.images, objects, shape, fn)
	WriteStatus(b, shape, graph.Map(reports, graph.Never, func(r *graph.Reader, _ Name, report status.Report[T, S]) (status.Report[T, S], bool) {
		return report, writes(r, report.Object)
	}))
	return reports
}

// Announce tells the owners of objects that have no conditions of their faults, by Events.
func (b *Builder) Announce(notices *graph.Collection[Name, status.Notice]) {
	announcer := &status.Announcer{}
	b.pipeline.Writers = append(b.pipeline.Writers, announcer.Write)
	graph.Watch(notices, func(name Name, notice status.Notice, present bool) {
		announcer.Update(name, notice, present)
		if present && b.options.OnVerdict != nil {
			b.options.OnVerdict(notice.Object, Verdict{Faults: notice.Faults, Warnings: notice.Warnings})
		}
	})
}
