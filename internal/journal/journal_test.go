package journal

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

var header = Header{Format: "notes", Version: 1, Identity: "task"}

const headerLine = `{"format":"notes","version":1,"identity":"task"}` + "\n"

func open(path string) (j *Journal, records []string, err error) {
	j, err = Open(path, header, func(record string) error {
		if record == "bad" {
			return errors.New("unreadable")
		}
		records = append(records, record)
		return nil
	})
	return j, records, err
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fileOf(t testing.TB, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "journal")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func textOf(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

func TestResumesFromAnyCut(t *testing.T) {
	const whole = headerLine + "one\nzwölf\n"
	for cut := range len(whole) + 1 {
		path := fileOf(t, whole[:cut])
		j, records, err := open(path)
		must(t, err)
		want := []string{"one", "zwölf"}[:max(0, strings.Count(whole[:cut], "\n")-1)]
		if !slices.Equal(records, want) {
			t.Errorf("cut at %d: replayed %q, want %q", cut, records, want)
		}
		must(t, j.Append("a", "b"))
		must(t, j.Close())
		if got := textOf(t, path); got != headerLine+strings.Join(append(want, "a", "b", ""), "\n") {
			t.Errorf("cut at %d: the file holds %q", cut, got)
		}
	}
}

func TestRefusedFileIsLeftAlone(t *testing.T) {
	for text, want := range map[string]string{
		"a thesis":                       ErrFormat.Error(),
		"a thesis\nin two lines":         ErrFormat.Error(),
		headerLine + "good\nbad\ntorn":   "journal:3: unreadable",
		`{"format":"other"}` + "\n":      ErrFormat.Error(),
		`{"format":"notes"}` + "\n":      "it is version 0, and this release reads version 1",
		headerLine[:29] + "}\nold\ntorn": ErrIdentity.Error(),
	} {
		path := fileOf(t, text)
		if _, _, err := open(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
		if got := textOf(t, path); got != text {
			t.Errorf("%q was changed to %q", text, got)
		}
	}
}

func TestOneWriterAtATime(t *testing.T) {
	path := filepath.Join(t.TempDir(), "journal")
	first, _, err := open(path)
	must(t, err)
	if _, _, err := open(path); !errors.Is(err, ErrLocked) {
		t.Fatalf("a second writer got %v", err)
	}
	must(t, first.Close())
	second, _, err := open(path)
	must(t, err)
	must(t, second.Close())
}

// fullDisk takes half of each write.
type fullDisk struct{ file }

func (d fullDisk) Write(text []byte) (int, error) {
	n, _ := d.file.Write(text[:len(text)/2])
	return n, syscall.ENOSPC
}

func TestFailedAppendIsTakenBack(t *testing.T) {
	path := fileOf(t, headerLine+"kept\n")
	j, _, err := open(path)
	must(t, err)
	disk := j.file
	j.file = fullDisk{disk}
	if err := j.Append("lost", "lost", "lost"); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("a full disk gave %v", err)
	}
	j.file = disk
	if j.Append("two\nlines") == nil {
		t.Error("a record of two lines was taken")
	}
	must(t, j.Append("next"))
	must(t, j.Close())
	if got := textOf(t, path); got != headerLine+"kept\nnext\n" {
		t.Errorf("the file holds %q", got)
	}
}

func FuzzOpen(f *testing.F) {
	for _, seed := range []string{"", headerLine[:9], headerLine + "a\r\n\nb", "\x00\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		path := fileOf(t, text)
		j, before, err := open(path)
		if err != nil {
			if textOf(t, path) != text {
				t.Fatal("a refused file was changed")
			}
			return
		}
		must(t, j.Append("new"))
		must(t, j.Close())
		j, after, err := open(path)
		must(t, err)
		must(t, j.Close())
		if !slices.Equal(after, append(before, "new")) {
			t.Fatalf("%q, then an append, gave %q", before, after)
		}
	})
}
