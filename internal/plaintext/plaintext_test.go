package plaintext

import "testing"

func TestPrintable(t *testing.T) {
	if got, want := Printable("a\x1b[31m\u202eb\tc\u0301\n"), "a[31mb c\u0301 "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestGuardedCellsComeBack(t *testing.T) {
	for text, want := range map[string]string{"": "", "a": "a", "=1+1": "'=1+1", "'a": "''a", "-1": "'-1"} {
		if got := GuardCell(text); got != want || UnguardCell(got) != text {
			t.Errorf("%q became %q, and then %q", text, got, UnguardCell(got))
		}
	}
}
