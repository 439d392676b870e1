//go:build !race

package agontest

const raceDetector = false
