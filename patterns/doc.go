// Package patterns holds named grids: the built-in sets, edits, damage, and a reader
// and a writer for each file format.
//
// [Open] reads files and folders, and [Read] one stream. Every format but the pictures is first
// read into sheets of cells, which are then arranged into patterns by the same steps. A guess comes
// back as a notice, and a file that could be read in two ways as an [AmbiguousError] that names both.
package patterns
