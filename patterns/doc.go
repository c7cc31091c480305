// Package patterns holds named grids: the built-in sets, edits, and a reader
// and a writer for each file format.
//
// [Load] opens files and folders, and [Read] one stream. Every format but the
// images is first read into a sheet of cells; one function, arrange, then
// decides how a sheet divides into patterns. A guess comes back as a notice,
// and a sheet that could be read two ways is an error that names both.
package patterns
