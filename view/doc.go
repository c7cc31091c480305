// Package view draws: plain data goes in and a string comes out. It reads no
// clock, terminal or global state, and knows no other package of hopnet.
//
// Everything is a [Drawer] that fills a [Canvas] of cells. Turning the canvas
// into text once, with one colour code for each run of like cells, is what
// keeps a frame fast and small. No meaning rests on colour alone.
package view
