package cli

import (
	"errors"
	"fmt"
	"io"
	"log/slog"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"
	controllerlog "sigs.k8s.io/controller-runtime/pkg/log"
)

// logFormat is the value of --log-format.
type logFormat string

const (
	textLog logFormat = "text"
	jsonLog logFormat = "json"
)

func (f logFormat) MarshalText() ([]byte, error) { return []byte(f), nil }

func (f *logFormat) UnmarshalText(text []byte) error {
	if *f = logFormat(text); *f != textLog && *f != jsonLog {
		return errors.New("want text or json")
	}
	return nil
}

func (f logFormat) handler(w io.Writer, level slog.Level) slog.Handler {
	if f == jsonLog {
		return slog.NewJSONHandler(w, &slog.HandlerOptions{Level: level, ReplaceAttr: asInText})
	}
	return slog.NewTextHandler(w, &slog.HandlerOptions{Level: level})
}

// asInText keeps a value's wording the same in both formats. JSON would give a
// duration in nanoseconds, and a struct without its private fields.
func asInText(_ []string, attr slog.Attr) slog.Attr {
	if kind := attr.Value.Kind(); kind == slog.KindAny || kind == slog.KindDuration {
		attr.Value = slog.StringValue(fmt.Sprintf("%+v", attr.Value.Any()))
	}
	return attr
}

type logOptions struct {
	level  slog.Level
	format logFormat
}

// logger returns a log on w, and sends that of the Kubernetes libraries there too.
func (o logOptions) logger(w io.Writer) *slog.Logger {
	// Never below info: at their own debug levels, the libraries print the bodies of requests.
	libraries := o.format.handler(w, max(o.level, slog.LevelInfo))
	klog.SetSlogLogger(slog.New(libraries))
	controllerlog.SetLogger(logr.FromSlogHandler(libraries))
	return slog.New(o.format.handler(w, o.level))
}

// newLogger is the log of a command that people read.
func newLogger(w io.Writer, level slog.Level) *slog.Logger {
	return logOptions{level, textLog}.logger(w)
}
