package session

import (
	"slices"
	"time"
)

// Notify shows notices until a key, or for a while, and keeps them to be read again.
func (s *Session) Notify(notices ...string) {
	const timeToRead = 8 * time.Second
	for _, notice := range notices {
		if notice == "" || slices.Contains(s.NewNotices(), notice) {
			continue
		}
		s.notices = slices.DeleteFunc(s.notices, func(other string) bool { return other == notice })
		s.notices = append(s.notices, notice)
		s.newNotices++
		s.Jobs.After(timeToRead, func() {
			if s.notices[len(s.notices)-1] == notice {
				s.newNotices = 0
			}
		})
	}
}

// Notices returns every notice so far, the oldest first.
func (s *Session) Notices() []string { return s.notices }

// NewNotices returns those that are on show.
func (s *Session) NewNotices() []string { return s.notices[len(s.notices)-s.newNotices:] }
