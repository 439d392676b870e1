package bundle

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agon/agon/internal/programs/process"
	"github.com/agon/agon/internal/text"
)

// Identity says which program this is and which version of it, given the digests of its
// files. It starts with the program's entry or path, for a reader.
func (b *Bundle) Identity(digests map[string]string) string {
	spec := b.spec
	words := []string{spec.Target}
	if takesCommand(spec) {
		command, _ := process.Split(spec.Target) // it was checked when the seat was read
		words = slices.Concat(command.Env, command.Args)
	}
	entry := ""
	for i, word := range words {
		if path := locate(spec.Dir, word); slices.Contains(b.named, path) {
			words[i], entry = path, cmp.Or(entry, filepath.Base(filepath.Dir(path))+"/"+filepath.Base(path))
		}
	}
	if entry == "" { // such as go run, for which the folder is the program
		words, entry = append(words, spec.Dir), filepath.Base(spec.Dir)
	}
	if spec.Written == spec.Name {
		entry = spec.Name
	}
	sum := sha256.New()
	fmt.Fprintf(sum, "%q %q %q", spec.Kind, words, spec.Env)
	for _, path := range slices.Sorted(maps.Keys(digests)) {
		if !isOutput(path) {
			fmt.Fprintf(sum, "%q %s", path, digests[path])
		}
	}
	return fmt.Sprintf("program:%s#%.6x", text.Line(entry), sum.Sum(nil))
}

// isOutput picks out the records and logs of a bot's matches, which make no new version of it.
func isOutput(path string) bool {
	return strings.HasSuffix(path, ".jsonl") || strings.HasSuffix(path, ".jsonl.gz") || strings.HasSuffix(path, ".messages")
}
