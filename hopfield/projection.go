package hopfield

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// maxBasisEntries bounds the basis of a projection at 2 GB.
const maxBasisEntries = 1 << 28

// trainProjection makes the weights N times the projector onto the span of the
// patterns: the sum of the outer products of an orthonormal basis.
func trainProjection(t training) (field, error) {
	if min(len(t.patterns), t.nodes)*t.nodes > maxBasisEntries {
		return nil, fmt.Errorf("projection of %d patterns on %d nodes needs over 2 GB; exponential works at this size",
			len(t.patterns), t.nodes)
	}
	basis, err := orthonormalBasis(t)
	if err != nil {
		return nil, err
	}
	if rank, _ := basis.Dims(); overlapsAreCheaper(t.nodes, rank) {
		return projectionFactors(t, basis), nil
	}
	return projectionMatrix(t, basis)
}

// orthonormalBasis returns rows that span the patterns. It takes them a batch
// at a time, so that it can be cancelled: what the basis so far cannot express
// of a batch goes through an SVD, which drops duplicate and dependent patterns.
func orthonormalBasis(t training) (*mat.Dense, error) {
	const batchSize = 16
	n, done := t.nodes, 0
	rows := make([]float64, 0, min(len(t.patterns), n)*n)
	basis := func() *mat.Dense { return mat.NewDense(len(rows)/n, n, rows) }
	for batch := range slices.Chunk(t.patterns, batchSize) {
		if err := t.reached(done, len(t.patterns)); err != nil {
			return nil, err
		}
		done += len(batch)
		rest := mat.NewDense(len(batch), n, nil)
		for k, p := range batch {
			writeValues(rest.RawRowView(k), p, signUnits)
		}
		// The second pass removes the rounding error of the first.
		for pass := 0; pass < 2 && len(rows) > 0; pass++ {
			var coordinates, known mat.Dense
			coordinates.Mul(rest, basis().T())
			known.Mul(&coordinates, basis())
			rest.Sub(rest, &known)
		}
		var svd mat.SVD
		if !svd.Factorize(rest, mat.SVDThinV) {
			return nil, errors.New("the decomposition of the patterns did not converge")
		}
		var directions mat.Dense
		svd.VTo(&directions)
		for k, size := range svd.Values(nil) {
			if size > 1e-8*math.Sqrt(float64(n)) {
				rows = append(rows, mat.Col(nil, k, &directions)...)
			}
		}
		if len(rows) == n*n {
			break
		}
	}
	return basis(), nil
}

// keepsSelfWeight reports whether a node keeps a diagonal entry of the
// projector. One of 1 always stays: that node has no other input.
func keepsSelfWeight(t training, diagonal float64) bool { return t.SelfWeights || diagonal > 1-1e-6 }

func projectionMatrix(t training, basis *mat.Dense) (*matrix, error) {
	rank, n := basis.Dims()
	withDiagonal := t
	withDiagonal.SelfWeights = true
	return roundMatrix(withDiagonal, true, func(j int, column []float64) {
		clear(column)
		for k := range rank {
			floats.AddScaled(column, basis.At(k, j), basis.RawRowView(k))
		}
		if !keepsSelfWeight(t, column[j]) {
			column[j] = 0
		}
		floats.Scale(float64(n), column)
	})
}

func projectionFactors(t training, basis *mat.Dense) *factored[int32] {
	const one = 1 << 24 // The sums of products of two factors then fit 64 bits.
	rank, n := basis.Dims()
	f := &factored[int32]{
		factors: make([]int32, n*rank), rank: rank, removed: make([]int, n), unit: float64(n) / one / one,
		written: func(t training) (*matrix, error) { return projectionMatrix(t, basis) },
	}
	for i := range n {
		for k := range rank {
			f.factors[i*rank+k] = int32(math.Round(basis.At(k, i) * one))
		}
		if diagonal := f.product(i, i); !keepsSelfWeight(t, float64(diagonal)/one/one) {
			f.removed[i] = diagonal
		}
	}
	return f
}
