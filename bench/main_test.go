package bench_test

import (
	"log"
	"os"
	"testing"

	"github.com/pennant/pennant/test/testenv"
)

func TestMain(m *testing.M) {
	if task := os.Getenv(startUpVariable); task == "" {
		testenv.Main(m)
	} else if err := startUp(task); err != nil {
		log.Fatal(err)
	}
}
