package maistra_test

import (
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

func (s *site) pennant(args ...string) (string, error) {
	output, err := exec.Command(testenv.Pennant(s.T), append(args, "--kubeconfig", s.api.Kubeconfig)...).CombinedOutput()
	if err != nil {
		err = fmt.Errorf("pennant %s: %w: %s", args[0], err, output)
	}
	return string(output), err
}

func (s *site) awaitDump(fleet, has, lacks string) {
	s.Helper()
	testkit.Eventually(s.T, func() error {
		dump, err := s.pennant("dump", fleet, "--inspect-address", s.inspect)
		return errors.Join(err, differs("the dump has "+has, strings.Contains(dump, has), true), differs("the dump has "+lacks, strings.Contains(dump, lacks), false))
	})
}

// checkCommands takes a fleet of sidecars.
func (s *site) checkCommands(fleet string) {
	s.awaitDump(fleet, "port_value: 15006", "PRIVATE KEY")
	table, err := s.pennant("status", fleet, "--inspect-address", s.inspect)
	must(s.T, err)
	same(s, "the status names it:\n"+table, strings.Contains(table, fleet), true)

	// No Pod of Pennant's runs here, so this can ask no replica.
	_, err = s.pennant("status", fleet)
	must(s.T, refusal(err, "only a replica"))
	_, err = s.pennant("bootstrap", fleet, "--xds-address", s.replica.XDS, "--out", s.TempDir())
	must(s.T, refusal(err, "only a Pod that has been injected can join it"))
}
