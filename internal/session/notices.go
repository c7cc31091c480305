package session

import (
	"slices"
	"time"
)

// Notify keeps those of some notices that have not been given before, and shows them until a key or for a while.
func (s *Session) Notify(notices ...string) {
	const timeToRead = 8 * time.Second
	before := len(s.notices)
	for _, notice := range notices {
		if notice != "" && !slices.Contains(s.notices, notice) {
			s.notices = append(s.notices, notice)
			s.newNotices++
		}
	}
	if count := len(s.notices); count > before {
		s.Jobs.After(timeToRead, func() {
			if len(s.notices) == count {
				s.newNotices = 0
			}
		})
	}
}

// Notices returns every notice so far, the oldest first.
func (s *Session) Notices() []string { return s.notices }

// NewNotices returns those that are on show.
func (s *Session) NewNotices() []string { return s.notices[len(s.notices)-s.newNotices:] }
