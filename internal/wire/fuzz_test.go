package wire

import (
	"bytes"
	"reflect"
	"testing"
)

func FuzzRequest(f *testing.F) {
	f.Add((&Request{Version: "1.2.3", Event: "PreToolUse", Parent: 7, Env: []string{"A=b=c", ""}, Input: []byte("{}"), Resumed: true}).Encode())
	f.Add(AppendFrame(AppendFrame(nil, header, []byte("later=1\x00parent=x\x00host")), input, nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		from := bytes.NewReader(data)
		request, err := ReadRequest(from)
		if err != nil {
			return
		}
		if again, err := ReadRequest(bytes.NewReader(request.Encode())); err != nil || !reflect.DeepEqual(again, request) {
			t.Fatalf("%+v came back as %+v: %v", request, again, err)
		}
		if _, err := ReadRequest(bytes.NewReader(data[:len(data)-from.Len()-1])); err == nil {
			t.Fatal("a request that lacks its last byte was taken")
		}
	})
}
