//go:build race

package agontest

const raceDetector = true
