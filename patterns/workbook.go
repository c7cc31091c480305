package patterns

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"

	"github.com/xuri/excelize/v2"

	"example.com/hopnet/patterns/internal/sheet"
	"example.com/hopnet/patterns/internal/text"
)

// readWorkbook reads each visible worksheet as if it had been saved as CSV.
func readWorkbook(r *reading) (sheets []*sheet.Sheet, err error) {
	if _, err := r.openZip(); err != nil {
		return nil, err
	}
	defer func() {
		if cause := recover(); cause != nil { // excelize trusts the indices in a file.
			sheets, err = nil, damagedWorkbook(fmt.Errorf("%v", cause))
		}
	}()
	limits := excelize.Options{UnzipSizeLimit: MaxFileBytes, UnzipXMLSizeLimit: MaxFileBytes}
	book, err := excelize.OpenReader(r.from(0), limits)
	if err != nil {
		return nil, damagedWorkbook(err)
	}
	defer func() { err = cmp.Or(err, book.Close()) }()

	r.isArchive = true
	for _, name := range book.GetSheetList() {
		isVisible, _ := book.GetSheetVisible(name) // The name is one that the book has.
		if !isVisible && name != r.Array {
			continue
		}
		s, err := r.readWorksheet(book, name)
		if err != nil {
			return nil, err
		}
		if s != nil {
			sheets = append(sheets, withKey(s, name))
		}
	}
	return sheets, nil
}

func damagedWorkbook(err error) error {
	return fmt.Errorf("the workbook cannot be read (%w); save it again, or as CSV", err)
}

// readWorksheet returns nil for a worksheet without numbers or marks.
func (r *reading) readWorksheet(book *excelize.File, name string) (*sheet.Sheet, error) {
	content, err := r.worksheetAsCSV(book, name)
	if err != nil {
		return nil, err
	}
	data := io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content)))
	document, err := text.ReadCSV(r.ctx, data, r.textOptions())
	switch {
	case errors.Is(err, sheet.ErrEmpty), err == nil && document.Sheets[0].Len() == 0:
		return nil, nil
	case err != nil:
		return sheet.Faulty([]int{1, len(content)}, len(content), err), nil
	}
	r.notices = append(r.notices, document.Notices...)
	s := document.Sheets[0]
	s.Dims = []int{s.Rows, s.Columns}
	return s, nil
}

// worksheetAsCSV pads each row to the widest, as a spreadsheet does when it saves.
func (r *reading) worksheetAsCSV(book *excelize.File, name string) ([]byte, error) {
	rows, err := book.Rows(name)
	if err != nil {
		return nil, damagedWorkbook(err)
	}
	var records [][]string
	width := 0
	for rows.Next() {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, damagedWorkbook(err)
		}
		records, width = append(records, cells), max(width, len(cells))
		const bytesPerCell = 16
		if len(records)*max(width, 1) > MaxFileBytes/bytesPerCell {
			return nil, fmt.Errorf("%s: it has more than %d cells, which is the limit; save it as CSV",
				CleanName(name), MaxFileBytes/bytesPerCell)
		}
		if err := r.ctx.Err(); err != nil {
			return nil, err
		}
	}
	if err := errors.Join(rows.Error(), rows.Close()); err != nil {
		return nil, damagedWorkbook(err)
	}
	for k, cells := range records {
		records[k] = append(cells, make([]string, width-len(cells))...)
	}
	var content bytes.Buffer
	err = csv.NewWriter(&content).WriteAll(records)
	return content.Bytes(), err
}
