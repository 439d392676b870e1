package halite

import (
	"reflect"
	"testing"
)

func FuzzDecodeAction(f *testing.F) {
	for _, seed := range []string{`{"0-1":"NORTH","12-3":"SP\u0041WN","x":"EAST"}`, `{"0-1":null}`, `[1]`, ` "a"`, `{`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if action, err := decodeAction(data); err == nil {
			if again, err := decodeAction(action.(Action).AppendJSON(nil)); err != nil || !reflect.DeepEqual(action, again) {
				t.Errorf("%v reads back as %v, %v", action, again, err)
			}
		}
	})
}

func FuzzDecodeObservation(f *testing.F) {
	f.Add([]byte(`{"halite":[0,1.5,2,3e9],"players":[[5,{"1-1":3},{"0-1":[2,0.25]}]],"player":0,"step":7,"remainingOverageTime":60}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if seen, err := decodeObservation(data); err == nil {
			if again, err := decodeObservation(seen.(*Observation).AppendJSON(nil)); err != nil || !reflect.DeepEqual(seen, again) {
				t.Errorf("%v reads back as %v, %v", seen, again, err)
			}
		}
	})
}
