package bench_test

import (
	"log"
	"os"
	"testing"

	"github.com/pennant/pennant/test/testenv"
)

func TestMain(m *testing.M) {
	if apps := os.Getenv(startUpVariable); apps == "" {
		testenv.Main(m)
	} else if err := startUp(apps); err != nil {
		log.Fatal(err)
	}
}
