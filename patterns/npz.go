package patterns

import (
	"archive/zip"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// readNpz reads the arrays of an archive that have most dimensions; the others tend to be labels.
func (in *reading) readNpz() (Set, error) {
	names, arrays, err := in.openNpz()
	if err != nil {
		return Set{}, err
	}
	var set Set
	alike := len(arrays) > 1 && len(arrays[0].dims) == 2 && slices.Equal(arrays[0].dims, arrays[1].dims) &&
		arrays[0].dims[1] <= 4*arrays[0].dims[0]
	for i, a := range arrays {
		part, err := in.arrangeArray(a, alike)
		if err == nil && i > 0 && part.Shape != set.Shape {
			err = fmt.Errorf("its patterns are %v, but those before are %v; save arrays of one size", part.Shape, set.Shape)
		}
		if err == nil {
			err = CheckSize(part.Shape, len(set.Patterns)+len(part.Patterns))
		}
		if err != nil {
			return Set{}, fmt.Errorf("array %s: %w", names[i], err)
		}
		if len(part.Patterns) == 1 && !strings.HasPrefix(names[i], "arr_") {
			part.Patterns[0].Name = names[i]
		}
		set = Set{Shape: part.Shape, Patterns: append(set.Patterns, part.Patterns...)}
	}
	return set, nil
}

func (in *reading) openNpz() (names []string, arrays []array, err error) {
	archive, err := zip.NewReader(in.data, in.data.Size())
	if err != nil {
		return nil, nil, fmt.Errorf("it is a damaged .npz archive (%w); save it again", err)
	}
	var size uint64
	var others []string
	failure := errors.New("it is an archive with no .npy array in it; export the patterns as CSV, or unpack it")
	for _, file := range archive.File {
		if size += min(file.UncompressedSize64, MaxFileBytes+1); size > MaxFileBytes {
			return nil, nil, errFileSize
		}
		if extension(file.Name) != ".npy" {
			continue
		}
		name := CleanName(stem(file.Name))
		a, err := openArray(int64(file.UncompressedSize64), file.Open)
		switch {
		case errors.Is(err, errNpy):
			return nil, nil, fmt.Errorf("array %s: %w", name, err)
		case err != nil:
			others, failure = append(others, name), fmt.Errorf("array %s: %w", name, err)
		case len(arrays) == 0 || len(a.dims) > len(arrays[0].dims):
			others, names, arrays = append(others, names...), []string{name}, []array{a}
		case len(a.dims) == len(arrays[0].dims):
			names, arrays = append(names, name), append(arrays, a)
		default:
			others = append(others, name)
		}
	}
	if len(arrays) == 0 {
		return nil, nil, failure
	}
	if others != nil {
		in.notef("left out %.200s", strings.Join(others, ", "))
	}
	return names, arrays, nil
}
