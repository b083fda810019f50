package provision

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Envoy's flags that both Pennant and users set.
const (
	clusterFlag       = "--service-cluster"
	concurrencyFlag   = "--concurrency"
	drainStrategyFlag = "--drain-strategy"
	drainTimeFlag     = "--drain-time-s"
	gradual           = "gradual"
)

const (
	ownBootstrap = "Pennant writes the bootstrap"
	doesNotServe = "Envoy would exit without serving"
	hidesFlags   = "Envoy would ignore the flags after it"
)

var refusedFlags = map[string]string{
	"-c": ownBootstrap, "--config-path": ownBootstrap, "--config-yaml": ownBootstrap,
	"--service-node": "Pennant knows each Envoy by the name of its Pod",
	"--mode":         doesNotServe, "--version": doesNotServe, "--hot-restart-version": doesNotServe, "-h": doesNotServe, "--help": doesNotServe,
	"--": hidesFlags, "--ignore_rest": hidesFlags,
}

// flag is one of Envoy's, with its value if it has one.
type flag []string

func (f flag) name() string  { return f[0] }
func (f flag) value() string { return strings.Join(f[1:], " ") }

// parseFlags groups arguments. Like Envoy, it also takes a flag and its value
// in one argument, with a space between.
func parseFlags(args []string) (flags []flag) {
	for _, arg := range args {
		last := len(flags) - 1
		// Of all values, only a log format is likely to start with a dash.
		if last >= 0 && len(flags[last]) == 1 && (!strings.HasPrefix(arg, "-") || flags[last].name() == "--log-format") {
			flags[last] = append(flags[last], arg)
		} else {
			flags = append(flags, strings.SplitN(arg, " ", 2))
		}
	}
	return flags
}

func findFlag(flags []flag, name string) (value string, found bool) {
	i := slices.IndexFunc(flags, func(f flag) bool { return f.name() == name })
	if i < 0 {
		return "", false
	}
	return flags[i].value(), true
}

// tunableFlags returns the flags that users may replace, less those that they
// do, and then theirs: Envoy refuses a flag that is given twice.
func (w *Workload) tunableFlags(cluster string) []flag {
	extra := parseFlags(w.Container.Args)
	own := []flag{{concurrencyFlag, strconv.FormatInt(w.workers(), 10)}, {clusterFlag, cluster}, {drainStrategyFlag, "immediate"}, {"--disable-hot-restart"}}
	if w.Container.GradualDrain {
		own[2] = flag{drainStrategyFlag, gradual}
	}
	if _, counted := findFlag(extra, "--cpuset-threads"); counted {
		own = own[1:] // or Envoy would ignore that one
	}
	if strategy, _ := findFlag(slices.Concat(extra, own), drainStrategyFlag); strategy == gradual || w.Container.TimedDrain {
		_, timeout := w.drainSeconds()
		own = append(own, flag{drainTimeFlag, strconv.Itoa(int(timeout))})
	}
	return append(slices.DeleteFunc(own, func(f flag) bool {
		_, replaced := findFlag(extra, f.name())
		return replaced
	}), extra...)
}

// literalArgs escapes what the kubelet would take for $(VARIABLE).
func literalArgs(flags []flag) (args []string) {
	for _, arg := range slices.Concat(flags...) {
		args = append(args, strings.ReplaceAll(arg, "$", "$$"))
	}
	return args
}

// PortableArgs returns, as Envoy gets them, those arguments of a provisioned
// container that name neither its files nor its Pod.
func PortableArgs(args []string) (portable []string) {
	for _, arg := range slices.Concat(slices.DeleteFunc(parseFlags(args), func(f flag) bool { return refusedFlags[f.name()] != "" })...) {
		portable = append(portable, strings.ReplaceAll(arg, "$$", "$"))
	}
	return portable
}

// ValidateArgs is the part of [Validate] that concerns Envoy's command line.
func ValidateArgs(w Workload, path *field.Path) (faults field.ErrorList) {
	refuse := func(f flag, why string) { faults = append(faults, field.Invalid(path, strings.Join(f, " "), why)) }
	extra := parseFlags(w.Container.Args)
	strategy, _ := findFlag(w.tunableFlags(""), drainStrategyFlag)
	delay, timeout := w.drainSeconds()
	for i, f := range extra {
		number, notNumber := strconv.ParseUint(f.value(), 10, 32)
		switch _, repeated := findFlag(extra[:i], f.name()); {
		case !strings.HasPrefix(f.name(), "-"):
			refuse(f, "is neither a flag nor the value of one")
		case strings.Contains(f.name(), "="):
			refuse(f, "Envoy takes a flag's value after a space, not after =")
		case refusedFlags[f.name()] != "":
			refuse(f, refusedFlags[f.name()])
		case repeated && f.name() != "--stats-tag":
			refuse(f, "Envoy takes this flag only once")
		case f.name() == clusterFlag && f.value() == "":
			refuse(f, "needs a name")
		case f.name() == concurrencyFlag && (notNumber != nil || number < 1 || number > maxWorkers):
			refuse(f, "needs a number from 1 to "+strconv.Itoa(maxWorkers))
		case f.name() == drainStrategyFlag && f.value() != gradual && f.value() != "immediate":
			refuse(f, "needs gradual or immediate")
		case f.name() == drainTimeFlag && notNumber != nil:
			refuse(f, "needs a number of seconds")
		case f.name() == drainTimeFlag && strategy == gradual && number > uint64(delay+timeout):
			refuse(f, "a gradual drain would outlast the "+strconv.Itoa(int(delay+timeout))+" s for which a stopping Pod waits")
		}
	}
	return faults
}
