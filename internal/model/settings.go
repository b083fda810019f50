package model

// Settings hold for all the hosts of a listener. A zero field is the default.
type Settings struct {
	TrustedHops uint32
	Log         AccessLog
	Timeouts    ClientTimeouts
	Limits      LimitService // on an [Edge] listener
}

// AccessLog is what is written for each request: Fields as JSON, or else a line of Format.
// Both have Envoy's operators, and have passed envoy.CheckLogFormat.
type AccessLog struct {
	Format    string
	Fields    map[string]string
	File      string // by default, standard output
	MinStatus uint32
	Off       bool
}

// ClientTimeouts bound what clients do.
type ClientTimeouts struct {
	Request, IdleConnection, IdleStream, ConnectionAge, DelayedClose, Drain Timeout
}
