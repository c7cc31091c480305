// Package fit finds where a stored picture lies in a scan, and cuts that part out, upright and evenly exposed, for
// a memory to recall. It is pure, and gives the same numbers on every processor.
//
// [Album.Fit] works in three stages:
//
//  1. Thumbnails of the scan, in a few hundred rough placements, are correlated with those of every picture
//     in each of its quarter turns. That leaves a shortlist.
//  2. The placement and the exposure of each picture on the list are refined, on a coarse grid and then, for the
//     best few, on a fine one.
//  3. The best is held against the runner-up, and against how well the stored pictures fit each other.
//
// How badly a picture fits is its misfit: 0 for a copy, and about 1 for a blank scan.
package fit
