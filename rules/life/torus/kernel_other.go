//go:build !amd64 || purego

package torus

func fastestKernel() kernel { return portableKernel() }
