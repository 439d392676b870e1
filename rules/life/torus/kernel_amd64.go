//go:build !purego

package torus

import "golang.org/x/sys/cpu"

//go:generate go run -tags generate ./avx2gen -out avx2_amd64.s

func fastestKernel() kernel {
	if cpu.X86.HasAVX2 {
		return kernel{evolveAVX2, countAVX2}
	}
	return portableKernel()
}

//go:noescape
func evolveAVX2(next, left, middle, right []strip, tiles uint64, changed *changes)

//go:noescape
func countAVX2(column []strip, tiles uint64, into *tally)
