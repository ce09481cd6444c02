package graph

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

// A filler sets each exported field by reflection, so that one which the codec forgets fails the test.
type filler struct {
	*rand.Rand
	t *testing.T
	// callees are shared between instructions, as Build shares them.
	callees []*Callee
}

func (f *filler) fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(f.IntN(2) == 0)
	case reflect.Uint8, reflect.Uint16:
		v.SetUint(f.Uint64N(1 << v.Type().Bits()))
	case reflect.Int, reflect.Int32:
		v.SetInt([]int64{0, 1, -1, 127, 128, math.MaxInt32, math.MinInt32, f.Int64N(1 << 20)}[f.IntN(8)])
	case reflect.String:
		v.SetString(strings.Repeat([]string{"a", "é", "\x00", `"`, "import/path.Name"}[f.IntN(5)], f.IntN(3)*f.IntN(12)))
	case reflect.Slice:
		for i := range f.IntN(4) {
			v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
			f.fill(v.Index(i))
		}
	case reflect.Pointer:
		f.fillPointer(v)
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				f.fill(value)
			}
		}
		if pos, ok := v.Addr().Interface().(*Pos); ok && pos.Line <= 0 {
			*pos = Pos{}
		}
	default:
		f.t.Fatalf("cannot make a %s", v.Type())
	}
}

func (f *filler) fillPointer(v reflect.Value) {
	switch at := v.Addr().Interface().(type) {
	case **Package: // a function's own, which randomPackage sets
	case **Callee:
		if f.IntN(3) == 0 {
			f.callees = append(f.callees, &Callee{})
			f.fill(reflect.ValueOf(f.callees[len(f.callees)-1]).Elem())
		}
		*at = f.callees[f.IntN(len(f.callees))]
	default:
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(v.Elem())
	}
}

func randomPackage(t *testing.T, seed uint64) *Package {
	f, p := &filler{Rand: rand.New(rand.NewPCG(seed, 0)), t: t, callees: []*Callee{nil}}, &Package{}
	f.fill(reflect.ValueOf(p).Elem())
	for _, fn := range p.Functions {
		fn.Package = p
		f.fill(reflect.ValueOf(&fn.code).Elem())
	}
	return p
}

func TestDecodeUndoesEncode(t *testing.T) {
	for seed := range uint64(300) {
		data := randomPackage(t, seed).Encode()
		got := Decode(data)
		if !bytes.Equal(Decode(data).Encode(), data) {
			t.Fatalf("seed %d: a decoded graph is encoded differently", seed)
		}
		for _, fn := range got.Functions {
			fn.Code()
		}
		if !reflect.DeepEqual(got, randomPackage(t, seed)) {
			t.Fatalf("seed %d: the graph has changed", seed)
		}
	}
}
