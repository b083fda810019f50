package extensions_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path"
	"strings"
	"testing"

	"google.golang.org/protobuf/reflect/protoregistry"

	_ "github.com/pennant/pennant/internal/envoy/extensions"
)

func TestEveryV3FileOfTheModuleIsRegistered(t *testing.T) {
	dir, err := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", "github.com/envoyproxy/go-control-plane/envoy").Output()
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	err = fs.WalkDir(os.DirFS(strings.TrimSpace(string(dir))), ".", func(name string, _ fs.DirEntry, err error) error {
		// Each schema file has exactly one generated validator.
		if stem, ok := strings.CutSuffix(name, ".pb.validate.go"); ok && strings.Contains(path.Dir(name), "/v3") {
			checked++
			if _, err := protoregistry.GlobalFiles.FindFileByPath("envoy/" + stem + ".proto"); err != nil {
				t.Errorf("%s: %v; run go generate", stem, err)
			}
		}
		return err
	})
	if err != nil || checked < 400 {
		t.Fatalf("checked %d files: %v", checked, err)
	}
}
